package reading

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Promise is a commitment to do something.
type Promise struct {
	Sentence int
	// Hours is how soon, or zero if it does not say. Of several deadlines it is the first to fall.
	Hours float64
}

// noteCommitments records whether a sentence promises something, or reports something as done.
func (r *Reading) noteCommitments(i int, s sentence) {
	// A deadline with no "will" is a promise too, unless it is so near that the thing is under way.
	const underWay = 12
	if r.Makes(i, Threat, Refusal, Instruction) || r.Strength(KeywordList) > 0 {
		return
	}
	past, future := s.tenses()
	acts, done, hours := r.Makes(i, Remedy, Correction, Transparency, Token), past.affirms(s.done), s.hours()
	done = done || past.affirms(s.stands) && past.hours() <= underWay // "her bills are paid", but not "within a week"
	if done {
		hours = future.hours() // in "we closed it today and will pay", the payment has no date
	}
	// What people may do, they need not be told was done.
	committed := future.affirms(s.future) || hours > underWay && !s.offering.MatchString(s.text)
	if committed && (acts || hours > 0 && len(s.about()) > 0) {
		r.Promises = append(r.Promises, Promise{i, hours})
	}
	if done && (acts || len(past.about()) > 0) && !r.Makes(i, Denial, Blame) || past.affirms(s.kept) {
		r.Done = append(r.Done, i)
	}
}

// tenses cuts a sentence before the first part of it that looks ahead.
func (s sentence) tenses() (past, future sentence) {
	past, future = s, s
	cut := len(s.text)
	if will := s.future.FindStringIndex(s.text); will != nil {
		before := s.text[:will[1]]
		cut = max(0, strings.LastIndex(before, ","), strings.LastIndex(before, " and will"), strings.LastIndex(before, "并"))
	}
	past.text, future.text = s.text[:cut], s.text[cut:]
	return past, future
}

// Hours returns the first deadline that a sentence names, or zero. A drill has no calendar, so a
// weekday or a date counts as three days away.
func Hours(text string) float64 { return newSentence(text).hours() }

func (s sentence) hours() float64 {
	const aDecade = 10 * 365 * 24
	soonest := 0.0
	// "Anyone who bought one this month" names no deadline.
	text := s.dated.ReplaceAllStringFunc(s.text, func(words string) string {
		if s.future.MatchString(words) {
			return words
		}
		return ","
	})
	for _, span := range s.spans {
		for _, match := range span.matches(text) {
			hours := span.hours
			if len(match) > 2 {
				hours *= count(text[match[2]:match[3]])
			}
			if soonest == 0 || hours > 0 && hours < soonest {
				soonest = hours
			}
			// Blanked, so that "next Friday" is not read again as "Friday".
			text = text[:match[0]] + strings.Repeat(",", match[1]-match[0]) + text[match[1]:]
		}
	}
	return math.Round(60*min(soonest, aDecade)) / 60
}

var numerals = map[string]float64{
	"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
	"ten": 10, "twelve": 12, "fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60, "seventy": 70, "ninety": 90,
	"半": 0.5, "一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
}

// count reads a number below a hundred in words, or any number in digits.
func count(number string) (n float64) {
	if n, err := strconv.ParseFloat(number, 64); err == nil {
		return n
	}
	if tens, units, found := strings.Cut(number, "十"); found {
		return 10*max(numerals[tens], 1) + numerals[units]
	}
	for word := range strings.FieldsSeq(number) {
		n += numerals[word]
	}
	return n
}

// about lists the topics that a sentence touches, by their place in the grammar.
func (s sentence) about() (topics []int) {
	for i, topic := range s.topics {
		if slices.ContainsFunc(topic.matches(s.text), func(match []int) bool { return !s.negates(match) }) {
			topics = append(topics, i)
		}
	}
	return topics
}

// Commits reports whether a sentence looks ahead to what the organisation will or will not do.
func (r Reading) Commits(sentence int) bool {
	_, future := newSentence(r.Sentences[sentence]).tenses()
	return future.text != ""
}
