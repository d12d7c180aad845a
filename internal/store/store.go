// Package store keeps everything that must outlive a process: event logs, votes, records and
// counters, and the queue that tells workers which log needs them. It knows nothing of their
// meaning. SQLite and Redis implement it, and pass one contract test.
package store

import (
	"context"
	"errors"
	"time"

	"crisisdrill/internal/i18n"
)

// What a call can be refused for. Any other error except ErrFull means that the store could not
// be reached, and that a write may or may not have happened.
var (
	ErrNotFound  = errors.New("no such record")
	ErrConflict  = errors.New("someone else wrote first")
	ErrSealed    = errors.New("the ballot is sealed")
	ErrLeaseLost = errors.New("another worker has taken over")
)

// ErrFull is wrapped by the error of a write that was refused for lack of memory or disk space.
// Such a write has changed nothing, and can be repeated.
var ErrFull = i18n.NewProblem("store.full")

// ErrClosed is what Claim and writes return once the store is closed.
var ErrClosed = errors.New("the store is closed")

// Store is safe for concurrent use by goroutines and by processes. A write that returns nil is durable.
type Store interface {
	Logs
	Ballots
	Records
	Counters
	Queue
	Archive
	// Ping fails unless the store could take a write now: with ErrFull, or another cause. It is
	// cheap, and stores nothing.
	Ping(ctx context.Context) error
	// Close gives up the leases still held, so that their logs are claimed again at once.
	Close() error
}

// Logs are append-only lists of events.
type Logs interface {
	// Append adds events to a log that holds exactly length of them, or returns ErrConflict. In the
	// same atomic step it wakes the log.
	Append(ctx context.Context, log string, length int, events [][]byte) error
	// Read returns the events from index from on; a log that does not exist is empty.
	Read(ctx context.Context, log string, from int) ([][]byte, error)
	// DeleteLog removes a log, its ballots and its place in the queue, and ends its lease.
	DeleteLog(ctx context.Context, log string) error
	// Watch signals, on any process, after the log is appended to, voted on, deleted or notified.
	// Signals are merged, and one is also sent whenever some may have been missed. The channel is
	// closed when ctx ends.
	Watch(ctx context.Context, log string) <-chan struct{}
	// Notify signals those who watch a name, which need not be a log's. It wakes nothing, and leaves
	// nothing in a backup.
	Notify(ctx context.Context, name string) error
}

// Vote is one person's current choice.
type Vote struct {
	Voter  string
	Choice string
	// Cause identifies the click. A vote whose cause was seen before on the ballot changes nothing
	// and succeeds, so that a redelivered click cannot undo a later one. An empty cause is always new.
	Cause string
}

// Ballots hold the votes that belong to a log. A ballot exists from its first use.
type Ballots interface {
	// Vote records or replaces a choice and wakes the log, or returns ErrSealed.
	Vote(ctx context.Context, log string, ballot int, vote Vote) error
	// Votes returns each voter's choice.
	Votes(ctx context.Context, log string, ballot int) (map[string]string, error)
	// Seal refuses further votes and returns those cast. It can be repeated.
	Seal(ctx context.Context, log string, ballot int) (map[string]string, error)
}

// Write sets one record. A nil Value deletes it.
type Write struct {
	Table, Key string
	Value      []byte
}

// Records are values by key, in named tables. A table exists from its first use.
type Records interface {
	// Get returns ErrNotFound for a missing key.
	Get(ctx context.Context, table, key string) ([]byte, error)
	All(ctx context.Context, table string) (map[string][]byte, error)
	// Count is how many keys a table has.
	Count(ctx context.Context, table string) (int, error)
	Put(ctx context.Context, table, key string, value []byte) error
	// Swap replaces the value only if it is still old, or returns ErrConflict. A nil old value
	// means that the key must be missing, and a nil new one deletes it. The other writes are made in
	// the same atomic step, or not at all.
	Swap(ctx context.Context, table, key string, old, value []byte, also ...Write) error
	// Delete ignores missing keys.
	Delete(ctx context.Context, table string, keys ...string) error
	// Drop removes a whole table.
	Drop(ctx context.Context, table string) error
}

// Counters are numbers that many processes change at once.
type Counters interface {
	// Add changes a counter and returns its new value; a delta of zero only reads it. A counter made
	// with a lifetime above zero vanishes that long after it was made.
	Add(ctx context.Context, counter string, delta int64, lifetime time.Duration) (int64, error)
	// Discard removes a counter, if it exists.
	Discard(ctx context.Context, counter string) error
	// Reserve books the next turn on key, which allows one turn each interval after a first burst,
	// and returns how long to wait for it.
	Reserve(ctx context.Context, key string, interval time.Duration, burst int) (time.Duration, error)
}

// Queue hands each log that needs work to one worker at a time.
//
// A store is opened on a named queue: its writes wake logs there, and it claims from there. So a
// command-line drill can share a server's data without the server taking it up.
type Queue interface {
	// Wake asks that a worker look at the log now.
	Wake(ctx context.Context, log string) error
	// Claim waits for a log that was woken, is due, or whose worker has died, and leases it. It
	// waits through outages too, and fails only when ctx ends or the store is closed.
	Claim(ctx context.Context) (Lease, error)
	// Take leases a log now, on this queue, whether or not it has events or was woken. It returns
	// ErrConflict while anyone, on any queue, holds a lease on it. A log with events keeps its place
	// in other queues. One without loses it, so that a holder who died there leaves nothing behind.
	Take(ctx context.Context, log string) (Lease, error)
}

// Lease is the right to advance one log. It renews itself until it is released or lost. Its writes
// return ErrLeaseLost, and change nothing, once another worker could have claimed the log.
type Lease interface {
	Log() string
	// Woken signals when the log is woken while the lease is held. Signals are merged.
	Woken() <-chan struct{}
	// Lost is closed when the lease can no longer be relied on, which includes its release.
	Lost() <-chan struct{}
	// Append is Logs.Append, except that it does not wake the log. Watchers are signalled.
	Append(ctx context.Context, length int, events [][]byte) error
	// Put is Records.Put.
	Put(ctx context.Context, table, key string, value []byte) error
	// Release ends the lease. The log is claimed again at due, or never if due is zero; but at once
	// if it was woken after the last signal that the holder took from Woken. No wake is lost.
	Release(ctx context.Context, due time.Time) error
}

// Archive is what Export and Import need beyond the rest.
type Archive interface {
	// Contents lists what is stored, in order of name.
	Contents(ctx context.Context) (Contents, error)
	// Ballots returns a log's ballots in order of number, each with its causes sorted.
	Ballots(ctx context.Context, log string) ([]Ballot, error)
	// Restore makes a log with its ballots and wakes it, in one atomic step. It returns ErrConflict
	// if the log already has an event or a ballot.
	Restore(ctx context.Context, log string, events [][]byte, ballots []Ballot) error
}

// Contents names every log that has an event or a ballot, every table that has a record, and
// every live counter.
type Contents struct {
	Logs     []string
	Tables   []string
	Counters []Counter
}

// Counter is a counter's value and the time that it has left, which is zero if it lasts for ever.
type Counter struct {
	Name      string
	Value     int64
	Remaining time.Duration
}

// Ballot is all that is stored of one ballot.
type Ballot struct {
	Number int
	Sealed bool
	Votes  map[string]string
	Causes []string
}
