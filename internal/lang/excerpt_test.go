package lang_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"crisisdrill/internal/lang"
)

func TestAnExcerptIsOneSentenceCutBetweenWords(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "We were wrong.", lang.Excerpt("We were wrong. Sorry.", 30))
	assert.Equal(t, "We were wrong…", lang.Excerpt("We were wrong, unforgivably so.", 20))
	assert.Equal(t, "我们将退还全部…", lang.Excerpt("我们将退还全部订单的款项。", 20))
	assert.Empty(t, lang.Excerpt("", 20))
}

func TestAWordIsNotFoundInsideAnother(t *testing.T) {
	t.Parallel()
	assert.True(t, lang.HasWord("I noticed. Iced tea!", "ice"))
	assert.False(t, lang.HasWord("I noticed.", "ice"))
	assert.False(t, lang.HasWord("", ""))
	assert.True(t, lang.HasWord("App退款了", "退款"))
}
