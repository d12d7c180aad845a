package presets

import (
	"embed"
	"fmt"
	"sync"

	"crisisdrill/internal/lang"
)

// Keys lists the built-in scenarios, each of which has an edition in every language.
var Keys = []string{
	"tea_safety", "data_breach", "auto_recall", "celebrity", "price_discrimination", "tamper_hoax", "payday_outage",
}

//go:embed builtin
var builtinFiles embed.FS

type edition struct {
	key  string
	lang lang.Lang
}

var editions = func() map[edition]func() *Scenario {
	all := map[edition]func() *Scenario{}
	for _, key := range Keys {
		for _, l := range lang.All {
			all[edition{key, l}] = sync.OnceValue(edition{key, l}.load)
		}
	}
	return all
}()

// Builtin returns a built-in scenario, which all callers share and none may change.
func Builtin(key string, l lang.Lang) (*Scenario, bool) {
	load, ok := editions[edition{key, l}]
	if !ok {
		return nil, false
	}
	return load(), true
}

func (e edition) load() *Scenario {
	name := fmt.Sprintf("builtin/%s.%s.yaml", e.key, e.lang)
	data, err := builtinFiles.ReadFile(name)
	var s *Scenario
	if err == nil {
		s, err = Load(data)
	}
	if err != nil {
		panic(fmt.Errorf("%s:\n%w", name, err)) // the file is embedded, and the tests load it
	}
	return s
}
