package term_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/term"
)

// recorder knows one command, and notes those that it is given.
type recorder struct {
	chat.Handler
	given []string
}

func (*recorder) Commands() []chat.Spec { return []chat.Spec{{Name: "status"}} }

func (r *recorder) Handle(_ context.Context, action chat.Action, _ chat.Responder) {
	r.given = append(r.given, action.Command.Name)
}

func TestACommandIsNeverPublished(t *testing.T) {
	t.Parallel()
	handler := &recorder{}
	session := term.Session{Terminal: term.New(term.Printer{Out: io.Discard, Width: 80}, t.TempDir()), Handler: handler}
	session.Listen(strings.NewReader("/status\n／status\n／crisis status\nWe are sorry.\n／quit\n"))
	for range 4 {
		require.NoError(t, session.Turn(t.Context(), "", term.Focus{}))
	}
	require.ErrorIs(t, session.Turn(t.Context(), "", term.Focus{}), io.EOF)
	assert.Equal(t, []string{"status", "status", "status", "strategy"}, handler.given)
}
