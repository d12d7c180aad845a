package lang_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"crisisdrill/internal/lang"
)

func TestLinesThatWereWrappedAreJoined(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Statement\r\n\r\nWe first learned that something was wrong on\r\nMonday, and we have not received any other\r\ncomplaints.\r\n": "Statement\n\nWe first learned that something was wrong on Monday, and we have not received any other complaints.",
		"我们周一才得知此事，此前从来没有接到过\n任何投诉。":                                                                                                     "我们周一才得知此事，此前从来没有接到过任何投诉。",

		"A statement from the board of Larkmoor Bank plc\nWe are sorry.":                 "",
		"the valve's inspection was fourteen months overdue\nwe reported it on monday":   "",
		"Date: 2 March | What: battery warning | Count: n/a\nDate: 9 April | What: fire": "",
		"From today we are doing these things for everyone, and\n- refunding fees.":      "",
	} {
		if want == "" {
			want = text
		}
		assert.Equal(t, want, lang.Unwrap(text))
	}
}
