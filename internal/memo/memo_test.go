package memo_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"crisisdrill/internal/memo"
)

func TestOnlyRecentResultsAreRemembered(t *testing.T) {
	t.Parallel()
	var computed, got string
	upper := memo.Of(2, func(letter string) string {
		computed += letter
		return strings.ToUpper(letter)
	})
	for letter := range strings.SplitSeq("abacab", "") {
		got += upper(letter)
	}
	assert.Equal(t, "ABACAB", got)
	assert.Equal(t, "abcb", computed)
}
