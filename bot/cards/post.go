package cards

import (
	"math"
	"slices"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// speech is something that a persona says, signed with its role and any tags.
func (v View) speech(by sim.Speaker, said chat.Section, tags ...string) Message {
	role := by.Role.Role()
	return Message{As: SpeakerOf(by), Card: chat.Card{
		Sections: []chat.Section{said}, Footer: joined(role.Name[v.lang()], joined(tags...)), Colour: role.Colour,
	}}
}

// letter is what a regulator writes to the organisation, in place of a post.
func (v View) letter(by sim.Speaker, said chat.Section, tags ...string) Message {
	message := v.speech(by, said, v.t("letter.private"), joined(tags...))
	message.Card.Title = v.t("letter.to", v.Scenario.Organisation)
	return message
}

func (v View) post(event int, e sim.Posted) Message {
	// The post that is answered stands just above, so its first words are enough to find it.
	const quoteRoom = 36
	r := v.Round(e.Round)
	p := r.Persona(e.Persona)
	section := chat.Section{Text: e.Text}
	if answered, is := r.Reaction(e.ReplyTo); is {
		section.Lead, section.Quote = v.t("post.reply_to", r.Persona(e.ReplyTo).Name), lang.Excerpt(answered.Text, quoteRoom)
	}
	if v.sourceTells(event, e) {
		section.Note = v.t("post.source", e.Source)
	}
	tone := sentimentDots[e.Sentiment] + " " + v.t("sentiment."+string(e.Sentiment))
	if e.Letter {
		return v.letter(p.Speaker(), section, tone)
	}
	var mood string
	if moodTells(p, e.Post) {
		mood = v.turned(e.Mood)
	}
	message := v.speech(p.Speaker(), section, v.VenueName(p.Venue), tone, mood)
	message.Brief = v.oneOfMany(event, e)
	return message
}

// oneOfMany reports whether a post is in a large cast's round, and is not one of its first few.
// A posting turn for each would keep the team waiting for half a minute.
func (v View) oneOfMany(event int, e sim.Posted) bool {
	const alone = 3
	return v.Round(e.Round).LargeCast() && len(v.postsBefore(event, e.Round)) >= alone
}

// postsBefore lists the posts of a round that the thread has before an event, the latest first.
func (v View) postsBefore(event, round int) (posts []sim.Post) {
	for _, earlier := range slices.Backward(v.Events[:event]) {
		if e, is := earlier.Body.(sim.Published); is && e.Round == round {
			break
		}
		if e, is := earlier.Body.(sim.Posted); is && e.Round == round {
			posts = append(posts, e.Post)
		}
	}
	return posts
}

// sourceTells reports whether a post's source is news to the reader: it is more than the scenario
// itself, the post does not name it, and no post before it in the round had it.
func (v View) sourceTells(event int, e sim.Posted) bool {
	return e.Source != v.Scenario.Title && !strings.Contains(e.Text, e.Source) &&
		!slices.ContainsFunc(v.postsBefore(event, e.Round), func(earlier sim.Post) bool { return earlier.Source == e.Source })
}

// moodTells reports whether a post's mood is worth a word: it has just changed, it agrees with the
// post's tone, and its author is personally involved. Surprise is only the nearest name for a mild mood.
func moodTells(p sim.Persona, post sim.Post) bool {
	tone := lang.Negative
	if post.Mood == presets.Joy {
		tone = lang.Positive
	}
	return involved(p) && !post.FollowUp() && post.Mood != p.Feeling.Emotion() && post.Mood != presets.Surprise && post.Sentiment == tone
}

// involved reports whether a persona speaks for itself, so that its feelings are part of the story.
// A regulator's or an analyst's are not.
func involved(p sim.Persona) bool {
	return slices.Contains([]presets.Concern{presets.Harm, presets.Loyalty, presets.Job}, p.AtStake())
}

// feeling names a mood in a description of someone.
func (v session) feeling(mood presets.Emotion) string {
	if mood == "" {
		return ""
	}
	return v.t("post.mood", v.t("emotion."+string(mood)))
}

// Figures describes what drives a persona.
func (v View) Figures(p sim.Persona) string {
	figures := v.t("cast.figures", p.Influence, p.Trust)
	const marked = 0.3 // a milder feeling is nearest to some emotion, and is none
	if involved(p) && math.Abs(p.Feeling.Valence) >= marked {
		return joined(figures, v.feeling(p.Feeling.Emotion()))
	}
	return figures
}

// turned names the mood that a speaker has just come into.
func (v session) turned(mood presets.Emotion) string { return v.t("mood." + string(mood)) }

func (v View) callOut(e sim.CalledOut) Message {
	section := chat.Section{Lead: v.t("callout.promised", v.Scenario.Organisation), Quote: e.Quote, Text: v.t("callout.broken")}
	switch {
	case e.Kind == sim.Unreported:
		section.Text = v.t("callout.unreported")
	case e.Retracted:
		section.Lead, section.Text = v.t("callout.claimed", v.Scenario.Organisation), v.t("callout.retracted")
	case e.Kind == sim.Contradicted && e.Fact != "":
		section.Lead, section.Text = v.t("callout.claimed", v.Scenario.Organisation), v.t("callout.contradicted", e.Fact)
	case e.Kind == sim.Contradicted:
		section.Lead, section.Text = v.t("callout.claimed", v.Scenario.Organisation), v.t("callout.untrue")
	}
	if e.To != "" {
		section.Lead = v.t("callout.in_private", v.Scenario.Organisation, v.t("party."+string(e.To)))
	}
	if e.By.Role.Role().Writes {
		return v.letter(e.By, section)
	}
	return v.speech(e.By, section)
}
