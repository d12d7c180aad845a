package indextest

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/redcon"
)

// StandIn starts a loopback server that has the few commands that the index uses, with the behaviours of
// RediSearch that are easy to get wrong. A command that it does not know is an error.
func StandIn(t testing.TB) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &standIn{strings: map[string]string{}, hashes: map[string]map[string]string{}, indexes: map[string]*searchIndex{}, restricted: map[redcon.Conn]bool{}}
	go func() { _ = redcon.Serve(listener, s.serve, nil, nil) }() // ends with the listener
	t.Cleanup(func() { _ = listener.Close() })
	return connect(t, &redis.Options{Addr: listener.Addr().String()})
}

// Restricted connects to a stand-in as a user with the ACL of docs/operations.md.
func (s *Server) Restricted(t testing.TB) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: s.Options().Addr, Username: "drill", Password: "secret"})
	client.AddHook(recorder{s})
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return client
}

type standIn struct {
	mu      sync.Mutex
	strings map[string]string
	hashes  map[string]map[string]string // sets too
	indexes map[string]*searchIndex
	// restricted connections have logged in as a user without @dangerous.
	restricted map[redcon.Conn]bool
}

// arguments follow a command's name.
type arguments []string

// after returns the arguments that follow a keyword, or nil if it is not there.
func (a arguments) after(keyword string) arguments {
	if i := slices.Index(a, keyword); i >= 0 {
		return a[i+1:]
	}
	return nil
}

const ok = redcon.SimpleString("OK")

func (s *standIn) serve(conn redcon.Conn, command redcon.Command) {
	words := make(arguments, len(command.Args))
	for i, arg := range command.Args {
		words[i] = string(arg)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	name := strings.ToUpper(words[0])
	var reply any
	var err error
	switch {
	case name == "AUTH" && len(words) == 3:
		s.restricted[conn], reply = true, ok
	case name == "FT.DROPINDEX" && s.restricted[conn]:
		err = refusal("NOPERM User drill has no permissions to run the 'FT.DROPINDEX' command")
	case name == "FT._LIST":
		reply = slices.AppendSeq([]string{}, maps.Keys(s.indexes))
	case len(words) == 1:
		err = unknown(name)
	case name == "SELECT":
		conn.SetContext(words[1])
		reply = ok
	case name == "FT.CREATE" && conn.Context() != nil && conn.Context() != "0":
		err = refusal("Cannot create index on db != 0")
	case strings.HasPrefix(name, "FT."):
		reply, err = s.searchCommand(name, words[1], words[2:])
	default:
		reply, err = s.keyCommand(name, words[1], words[2:])
	}
	if err != nil {
		conn.WriteError(err.Error())
	} else {
		conn.WriteAny(reply)
	}
}

// refusal is an error in the server's own words.
func refusal(text string) error { return errors.New(text) }

func unknown(name string) error { return refusal(fmt.Sprintf("ERR unknown command '%s'", name)) }

func (s *standIn) keyCommand(name, key string, args arguments) (any, error) {
	switch name {
	case "GET":
		if value, present := s.strings[key]; present {
			return value, nil
		}
		return nil, nil
	case "SET":
		s.strings[key] = args[0]
		return ok, nil
	case "DEL":
		before := len(s.strings) + len(s.hashes)
		for _, key := range append(args, key) {
			s.delete(key)
		}
		return redcon.SimpleInt(before - len(s.strings) - len(s.hashes)), nil
	case "HSET":
		for pair := range slices.Chunk(args, 2) {
			s.hash(key)[pair[0]] = pair[1]
		}
		for _, index := range s.indexes {
			index.add(key, s.hashes[key])
		}
	case "HMGET":
		values := make([]any, len(args))
		for i, field := range args {
			if value, present := s.hashes[key][field]; present {
				values[i] = value
			}
		}
		return values, nil
	case "SADD":
		s.hash(key)[args[0]] = ""
	case "SREM":
		delete(s.hashes[key], args[0])
	case "SMEMBERS":
		return slices.AppendSeq([]string{}, maps.Keys(s.hashes[key])), nil
	default:
		return nil, unknown(name)
	}
	return redcon.SimpleInt(1), nil
}

func (s *standIn) hash(key string) map[string]string {
	if s.hashes[key] == nil {
		s.hashes[key] = map[string]string{}
	}
	return s.hashes[key]
}

func (s *standIn) delete(key string) {
	delete(s.strings, key)
	delete(s.hashes, key)
	for _, index := range s.indexes {
		index.remove(key)
	}
}

// searchCommand words a missing index in each of the ways that some version does.
func (s *standIn) searchCommand(command, name string, args arguments) (any, error) {
	index := s.indexes[name]
	switch {
	case command == "FT.CREATE" && index != nil:
		return nil, refusal("Index already exists")
	case command == "FT.CREATE":
		index, err := newSearchIndex(args)
		if err == nil {
			s.indexes[name] = index
		}
		return ok, err
	case command == "FT.INFO" && index == nil:
		return nil, refusal("Unknown index name")
	case command == "FT.INFO":
		return []string{"index_name", name, "num_docs", strconv.Itoa(len(index.docs))}, nil
	case command == "FT.DROPINDEX" && index == nil:
		return nil, refusal("SEARCH_INDEX_NOT_FOUND Index not found: " + name)
	case command == "FT.DROPINDEX":
		delete(s.indexes, name)
		if slices.Contains(args, "DD") {
			for _, doc := range index.docs {
				s.delete(doc.key)
			}
		}
		return ok, nil
	case command == "FT.SEARCH" && index == nil:
		return nil, refusal("No such index " + name)
	case command == "FT.SEARCH":
		return index.search(args[0], args[1:])
	}
	return nil, unknown(command)
}
