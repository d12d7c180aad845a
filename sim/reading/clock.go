package reading

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// timeOfDay has the hour as its first group and any minutes as its second, in either of its halves.
// A bare English number, as in "by 9 branches", counts only at the end of a clause.
var timeOfDay = regexp.MustCompile(`(?i)\b(?:by|at|before|from) (\d\d?|noon|midday)(?:[.:](\d\d)\b| ?(?:[ap]\.?m\b|o'clock)| ?(?:[,;]|\.?$| (?:and|with|this|today)\b))` +
	`|(\d\d?)(?:[:点时](\d\d|半)|[点时])`)

// Until returns how long it is from now, a time of day, to the one that a sentence names, or zero if it
// names none. People leave out "p.m.", so it is the next time that a clock's face shows it.
func Until(sentence string, now time.Duration) time.Duration {
	const face = 12 * time.Hour
	match := timeOfDay.FindStringSubmatch(width.Narrow.String(sentence))
	if match == nil {
		return 0
	}
	hour, _ := strconv.Atoi(match[1] + match[3]) // noon is where the face begins
	minute, _ := strconv.Atoi(strings.Replace(match[2]+match[4], "半", "30", 1))
	if hour > 24 || minute > 59 {
		return 0
	}
	return (time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + face - now%face) % face
}

// HoursFrom is how long a sentence's promise has to run from now, a time of day. A time that the sentence
// names says more than "today" does, but not more than its author's correction.
func (r Reading) HoursFrom(now time.Duration, sentence int) float64 {
	hours := r.Of(sentence).Hours
	if until := Until(r.Sentences[sentence], now); until > 0 && hours < 24 && !slices.Contains(r.Corrected, sentence) {
		return until.Hours()
	}
	return hours
}
