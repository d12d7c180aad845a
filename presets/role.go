package presets

import (
	_ "embed"
	"sync"

	"github.com/goccy/go-yaml"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
)

// RoleID names a persona role, such as "victim".
type RoleID string

// Victim is the role by which statements are judged first.
const Victim RoleID = "victim"

// Role is a kind of stakeholder. Roles are data: adding one to roles.yaml needs no Go.
type Role struct {
	ID   RoleID               `json:"id"`
	Name map[lang.Lang]string `json:"name"`
	// Outlook tells the model how someone in this role interprets a statement.
	Outlook map[lang.Lang]string `json:"outlook"`
	// Sensitivity scales how far a statement or a piece of news moves them.
	Sensitivity float64 `json:"sensitivity"`
	// Credibility is the trust that other personas start with in them.
	Credibility float64 `json:"credibility"`
	// Stake is that of a persona who states none.
	Stake Concern `json:"stake"`
	// Insider lets them know what the company knows.
	Insider bool `json:"insider"`
	// FollowsUp gives them a second turn, to answer another persona.
	FollowsUp bool `json:"follows_up"`
	// Writes makes their reaction a letter to the organisation, which the public does not see.
	Writes bool `json:"writes"`
	// Crowd is the part of the public that takes its opinion from them, if a scenario names no segments.
	Crowd struct {
		Name  map[lang.Lang]string `json:"name"`
		Share float64              `json:"share"`
	} `json:"crowd"`
	// Colour is "#rrggbb".
	Colour string `json:"colour"`
}

//go:embed roles.yaml
var rolesFile []byte

// Roles lists the persona roles. Callers must not change the result.
var Roles = sync.OnceValue(func() []Role {
	var roles []Role
	if err := yaml.Unmarshal(rolesFile, &roles); err != nil {
		panic(err) // the file is embedded, and every test reads it
	}
	return roles
})

// Role returns the role with this id, or the zero Role if there is none.
func (id RoleID) Role() Role {
	role, _ := lists.Find(Roles(), func(r Role) bool { return r.ID == id })
	return role
}
