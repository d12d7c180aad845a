package reading

import (
	"slices"
	"strings"

	"crisisdrill/internal/memo"
)

// Fulfils reports whether an action does what a promise says: paying the same costs, publishing the
// same papers and so on.
func Fulfils(action, promise string) bool { return fulfilled([2]string{action, promise}) }

var fulfilled = memo.Of(4096, func(pair [2]string) bool { return newSentence(pair[0]).fulfils(pair[1]) })

// Delivers reports whether a sentence says that a promise has been kept. Promising it again does not.
func (r Reading) Delivers(sentence int, promise string) bool {
	if !slices.Contains(r.Done, sentence) {
		return false
	}
	past, _ := newSentence(r.Sentences[sentence]).tenses()
	// "We have kept our word" names no topic, and nor does a sentence that only its author could read.
	general := len(past.about()) == 0 && (past.affirms(past.kept) || slices.Contains(r.Corrected, sentence))
	return general || past.fulfils(promise)
}

// fulfils compares topics and things by their places, which are the same in every grammar. So the
// languages may differ.
func (s sentence) fulfils(promise string) bool {
	whole := newSentence(promise)
	_, promised := whole.tenses()
	if len(promised.about()) == 0 {
		promised = whole
	}
	topics := promised.undertaken()
	if len(topics) == 0 {
		// One word in common may be chance, unless the promise has few others.
		const few = 3
		shared := len(SharedWords(s.original, promise))
		return shared > 1 || shared == 1 && len(SharedWords(promise, promise)) <= few
	}
	s.text = s.regarding.ReplaceAllString(s.text, "") // Writing to people about refunds refunds nobody.
	return slices.ContainsFunc(s.about(), func(topic int) bool {
		return slices.Contains(topics, topic) && s.covers(topic, promised.things(topic))
	})
}

// undertaken lists the topics of each part of a promise. Where one has its thing named, the others
// only describe that: "we will publish the audit's results" promises no audit.
func (s sentence) undertaken() (topics []int) {
	part := s
	for part.text = range strings.SplitSeq(s.joiner.ReplaceAllString(s.text, ","), ",") {
		touched := part.about()
		vague := func(topic int) bool { return len(part.things(topic)) == 0 }
		if named := slices.DeleteFunc(slices.Clone(touched), vague); len(named) > 0 {
			touched = named
		}
		topics = append(topics, touched...)
	}
	return topics
}

// things lists those of a topic's things that a sentence names, by their place in the grammar.
func (s sentence) things(topic int) (named []int) {
	for i, thing := range s.topics[topic].things {
		if thing.matches(s.text) != nil {
			named = append(named, i)
		}
	}
	return named
}

// covers reports whether a deed on a topic is done to one of the things that were promised.
func (s sentence) covers(topic int, promised []int) bool {
	done, implied := s.things(topic), s.topics[topic].implied
	switch {
	case len(promised) == 0:
		return true
	case len(done) == 0:
		return implied == nil || implied.matches(s.text) != nil
	default:
		return slices.ContainsFunc(done, func(thing int) bool { return slices.Contains(promised, thing) })
	}
}
