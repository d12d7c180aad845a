package web

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A memo makes a value once, however many readers want it at the same time, and keeps those last used.
type memo[K comparable, V any] struct {
	made *lru.Cache[K, func() (V, error)]
}

func newMemo[K comparable, V any](size int) memo[K, V] {
	made, _ := lru.New[K, func() (V, error)](size) // fails only on a size below one
	return memo[K, V]{made}
}

// get returns a key's value, which others share and so nobody may change. A failure is not kept.
func (m memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	once, found := m.made.Get(key)
	if !found {
		once = sync.OnceValues(build)
		if earlier, raced, _ := m.made.PeekOrAdd(key, once); raced {
			once = earlier
		}
	}
	value, err := once()
	if err != nil {
		m.forget(key)
	}
	return value, err
}

func (m memo[K, V]) forget(key K) { m.made.Remove(key) }
