// Package memo remembers the results of pure functions.
package memo

import lru "github.com/hashicorp/golang-lru/v2"

// Of returns a function that gives what f does, and remembers its results for the most recent keys.
// Callers share a result, so none may write to it. It is safe for concurrent use if f is.
func Of[Key comparable, Result any](recent int, f func(Key) Result) func(Key) Result {
	results, _ := lru.New[Key, Result](max(recent, 1)) // fails only for a size below one
	return func(key Key) Result {
		result, known := results.Get(key)
		if !known {
			result = f(key)
			results.Add(key, result)
		}
		return result
	}
}
