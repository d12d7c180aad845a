package sim

import (
	"context"
	"fmt"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// maxWaiting is how many questions in the thread can await their answers at once.
const maxWaiting = 10

// Interview is a question put to one persona in the thread. It moves nobody, and no other persona
// hears it.
type Interview struct {
	Asked
	// Answer is nil until the persona has answered, or failed to.
	Answer *Replied
}

// InterviewView is what a persona knows when it is interviewed. It holds none of the persona's secrets,
// since a question could draw them out.
type InterviewView struct {
	Scene
	// Earlier are its last few interviews in the thread.
	Earlier  []Interview
	Question string
}

func (s *State) interviewView(p Persona, question string) InterviewView {
	const recalled = 3
	view := InterviewView{Scene: s.scene(len(s.Played())+1, p), Question: question}
	view.Secrets, view.Script = nil, s.talkScript(view.Script)
	view.Earlier = lists.Last(lists.Without(s.Interviews, func(i Interview) bool {
		return i.Persona.ID != p.ID || i.Answer == nil || i.Answer.Text == ""
	}), recalled)
	return view
}

// talkScript adds to a script all that personas have said in conversation.
func (s *State) talkScript(script Script) Script {
	script.Seed = s.Seed
	for _, interview := range s.Interviews {
		if interview.Answer != nil {
			script.Spoken = append(script.Spoken, interview.Answer.Text)
		}
	}
	for _, c := range s.conferences {
		for _, x := range c.Exchanges {
			script.Spoken = append(script.Spoken, x.Question, x.Reply)
		}
	}
	return script
}

// Interview puts a question to a persona in private, during a drill or after it. Nothing is logged.
// If the model fails, the error wraps a [Reason].
func (s *State) Interview(ctx context.Context, voice Voice, p Persona, question string) (string, error) {
	question, err := CheckText(question)
	if err != nil {
		return "", err
	}
	return voice.Answer(ctx, s.interviewView(p, question))
}

// Ask puts a question to a persona in the thread.
func (s *State) Ask(by Person, personaID, question string) ([]Body, error) {
	if err := s.mustBeRunning(); err != nil {
		return nil, err
	}
	p, present := s.Persona(personaID)
	if !present {
		return nil, ErrNoPersona
	}
	if len(lists.Without(s.Interviews, Interview.answered)) >= maxWaiting {
		return nil, i18n.NewProblem("talk.too_many", maxWaiting)
	}
	number := 1
	for _, earlier := range s.Interviews {
		number = max(number, earlier.Number+1)
	}
	question, err := CheckText(question)
	return []Body{Asked{Number: number, Round: s.Current, By: by, Persona: p.Speaker(), Question: question}}, err
}

func (i Interview) answered() bool { return i.Answer != nil }

// Asked begins an interview.
type Asked struct {
	// Number is unique in the drill.
	Number   int     `json:"number"`
	Round    int     `json:"round"`
	By       Person  `json:"by"`
	Persona  Speaker `json:"persona"`
	Question string  `json:"question"`
}

func (e Asked) apply(s *State, _ time.Time) {
	s.Interviews = lists.Plus(s.Interviews, Interview{Asked: e})
}

// Replied ends an interview.
type Replied struct {
	Interview int             `json:"interview"`
	Persona   Speaker         `json:"persona"`
	Text      string          `json:"text,omitempty"`
	Mood      presets.Emotion `json:"mood,omitempty"`
	Failed    Reason          `json:"failed,omitempty"`
}

func (e Replied) apply(s *State, _ time.Time) {
	s.Interviews = slices.Clone(s.Interviews)
	// Stored branches may hold two interviews with one number.
	waiting := func(i Interview) bool { return i.Number == e.Interview && !i.answered() }
	if i := slices.IndexFunc(s.Interviews, waiting); i >= 0 {
		s.Interviews[i].Answer = &e
	}
}

// interviewTasks has each persona answer one question at a time, so that it remembers the one before.
func (s *State) interviewTasks() (tasks []Task) {
	busy := map[string]bool{}
	for _, interview := range s.Interviews {
		p, present := s.Persona(interview.Persona.ID)
		if interview.answered() || !present || busy[p.ID] {
			continue
		}
		busy[p.ID] = true
		tasks = append(tasks, VoiceTask(fmt.Sprint("interview/", interview.Number),
			func(ctx context.Context, voice Voice) (Body, error) {
				text, err := voice.Answer(ctx, s.interviewView(p, interview.Question))
				return Replied{Interview: interview.Number, Persona: interview.Persona, Text: text, Mood: p.Feeling.Emotion()}, err
			},
			func(reason Reason) Body {
				return Replied{Interview: interview.Number, Persona: interview.Persona, Failed: reason}
			},
		))
	}
	return tasks
}
