package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"hash/crc32"
	"path/filepath"
	"strconv"
	"sync"

	"crisisdrill/rag/terms"
)

// FTS5 is the embedded index: one SQLite file, which processes can share.
//
// It uses FTS5 for posting lists only. FTS5's own bm25() counts over the whole table, so one
// partition would change another's results, and it needs positions, which slow every step.
type FTS5 struct {
	path string

	mu     sync.Mutex
	file   *file
	closed bool
}

// SQLite does not notice damage inside a value, so each body and summary has a checksum.
// A search looks for each term in each segment, so segments are merged early.
const fts5Schema = `
CREATE TABLE IF NOT EXISTS partitions (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, summary_checksum INTEGER);
CREATE TABLE IF NOT EXISTS summaries (name TEXT PRIMARY KEY, summary BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS passages (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	partition INTEGER NOT NULL, document INTEGER NOT NULL, ordinal INTEGER NOT NULL, body BLOB NOT NULL, checksum INTEGER,
	UNIQUE (partition, document, ordinal));
CREATE VIRTUAL TABLE IF NOT EXISTS postings USING fts5(
	words, content='', contentless_delete=1, detail=none, tokenize=ascii);
CREATE TRIGGER IF NOT EXISTS unpost AFTER DELETE ON passages BEGIN
	DELETE FROM postings WHERE rowid = old.id;
END;
INSERT INTO postings (postings, rank) VALUES ('hashsize', 67108864), ('automerge', 2);`

// NewFTS5 returns the index in a file, which it makes whenever it needs it and finds none.
func NewFTS5(path string) (*FTS5, error) {
	path, err := filepath.Abs(path)
	return &FTS5{path: path}, err
}

func (x *FTS5) write(ctx context.Context, change func(*sql.Tx) error) error {
	return x.use(ctx, func(f *file) error { return f.write(ctx, change) })
}

// eachRow calls scan for each row of a query.
func eachRow(ctx context.Context, db *sql.DB, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// scanChecked reads a value and its checksum.
func scanChecked(rows *sql.Rows) (value []byte, err error) {
	var checksum sql.Null[uint32]
	if err = rows.Scan(&value, &checksum); err == nil && (!checksum.Valid || checksum.V != crc32.ChecksumIEEE(value)) {
		err = errors.New("a value is missing or has the wrong checksum")
	}
	return value, err
}

func scanNumber(row *sql.Row) (number int64, err error) {
	if err = row.Scan(&number); errors.Is(err, sql.ErrNoRows) {
		err = errNoPartition
	}
	return number, err
}

// Prepare implements [Index].
func (x *FTS5) Prepare(ctx context.Context, partition Partition) (summary []byte, err error) {
	err = x.use(ctx, func(f *file) error {
		err := eachRow(ctx, f.reader, func(rows *sql.Rows) (err error) {
			summary, err = scanChecked(rows)
			return err
		}, `SELECT summary, summary_checksum FROM summaries LEFT JOIN partitions USING (name) WHERE name = ?`, partition)
		if err == nil && summary == nil {
			_, err = f.writer.ExecContext(ctx, `INSERT OR IGNORE INTO partitions (name) VALUES (?)`, partition)
		}
		return err
	})
	return summary, err
}

// Summarize implements [Index].
func (x *FTS5) Summarize(ctx context.Context, partition Partition, summary []byte) error {
	return x.write(ctx, func(tx *sql.Tx) error {
		_, err := scanNumber(tx.QueryRowContext(ctx, `UPDATE partitions SET summary_checksum = ? WHERE name = ? RETURNING id`, crc32.ChecksumIEEE(summary), partition))
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT OR REPLACE INTO summaries VALUES (?, ?)`, partition, summary)
		}
		return err
	})
}

// Partitions implements [Index].
func (x *FTS5) Partitions(ctx context.Context) (partitions []Partition, err error) {
	err = x.use(ctx, func(f *file) error {
		return eachRow(ctx, f.reader, func(rows *sql.Rows) error {
			partitions = append(partitions, "")
			return rows.Scan(&partitions[len(partitions)-1])
		}, `SELECT name FROM partitions`)
	})
	return partitions, err
}

// appendWord spells a term under its partition's number, which gives each partition its own posting
// lists. A passage that repeats a term is also listed under a second word.
func appendWord(text []byte, partition int64, term terms.Term, repeated bool) []byte {
	if repeated {
		text = append(text, 'r')
	}
	return term.Append(strconv.AppendInt(text, partition, 10))
}

// Put implements [Index].
func (x *FTS5) Put(ctx context.Context, partition Partition, passages []Passage) error {
	return x.write(ctx, func(tx *sql.Tx) error {
		number, err := scanNumber(tx.QueryRowContext(ctx, `SELECT id FROM partitions WHERE name = ?`, partition))
		if err != nil {
			return err
		}
		insert, err := tx.PrepareContext(ctx, `INSERT OR IGNORE INTO passages (partition, document, ordinal, body, checksum) VALUES (?, ?, ?, ?, ?) RETURNING id`)
		if err != nil {
			return err
		}
		// The passages go in before any postings: FTS5 writes out a segment at each statement savepoint.
		ids := make([]int64, len(passages))
		for i, passage := range passages {
			err := insert.QueryRow(number, passage.Key.Document, passage.Key.Ordinal, passage.Body, crc32.ChecksumIEEE(passage.Body)).Scan(&ids[i])
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return err
			}
		}
		post, err := tx.PrepareContext(ctx, `INSERT INTO postings (rowid, words) VALUES (?, ?)`)
		if err != nil {
			return err
		}
		var words []byte
		for i, passage := range passages {
			if ids[i] == 0 {
				continue // it was there already
			}
			words = words[:0]
			for _, t := range passage.Terms {
				words = append(appendWord(words, number, t.Term(), false), ' ')
				if t.Count() > 1 {
					words = append(appendWord(words, number, t.Term(), true), ' ')
				}
			}
			if _, err := post.Exec(ids[i], string(words)); err != nil {
				return err
			}
		}
		return nil
	})
}

// erase runs a deletion, and writes the file anew if that changed anything. Even with secure_delete,
// SQLite leaves copies of the rows that it once moved between pages.
func (x *FTS5) erase(ctx context.Context, statements string, args ...any) error {
	return x.use(ctx, func(f *file) error {
		var deleted int64 // by the last statement
		err := f.write(ctx, func(tx *sql.Tx) error {
			result, err := tx.ExecContext(ctx, statements, args...)
			if err == nil {
				deleted, err = result.RowsAffected()
			}
			return err
		})
		if err == nil && deleted > 0 {
			_, err = f.writer.ExecContext(ctx, `VACUUM`)
		}
		return err
	})
}

// Delete implements [Index].
func (x *FTS5) Delete(ctx context.Context, partition Partition, documents map[int64]int) error {
	object, err := json.Marshal(documents)
	if err != nil {
		return err
	}
	return x.erase(ctx, `DELETE FROM passages WHERE partition = (SELECT id FROM partitions WHERE name = ?)
		AND document IN (SELECT CAST(key AS INTEGER) FROM json_each(?))`, partition, string(object))
}

// Drop implements [Index].
func (x *FTS5) Drop(ctx context.Context, partition Partition) error {
	return x.erase(ctx, `DELETE FROM passages WHERE partition = (SELECT id FROM partitions WHERE name = ?1);
		DELETE FROM summaries WHERE name = ?1; DELETE FROM partitions WHERE name = ?1`, partition)
}

// Each row of fts5Match also says how many postings the terms have in all, repeats excepted. It checks
// the partition's name again, since a rebuild may just have given its number to another.
const fts5Match = `
SELECT document, ordinal, total FROM (
	SELECT postings.rowid AS id, sum(wanted.value) AS score, sum(sum(wanted.key < 'r')) OVER () AS total
	FROM json_each(?) AS wanted CROSS JOIN postings ON postings MATCH wanted.key
	GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?
) AS best LEFT JOIN passages ON passages.id = best.id AND partition = (SELECT id FROM partitions WHERE name = ?)
ORDER BY score DESC, best.id`

// Match implements [Index].
func (x *FTS5) Match(ctx context.Context, partition Partition, corpus terms.Corpus, wanted []terms.Weighted, limit int) (found []Key, err error) {
	const (
		repeatBonus = 0.3 // about what BM25 adds for a second occurrence
		fewTerms    = 8   // with more, passages seldom tie, and repeats are not worth looking up
	)
	err = x.use(ctx, func(f *file) error {
		// A partition with no summary is still being built, which is not damage.
		number, err := scanNumber(f.reader.QueryRowContext(ctx, `SELECT id FROM partitions JOIN summaries USING (name) WHERE name = ?`, partition))
		if err != nil {
			return err
		}
		weights, expected, total := make(map[string]float64, len(wanted)), 0, 0
		for _, w := range wanted {
			expected += corpus.Holding.Count(w.Term)
			weights[string(appendWord(nil, number, w.Term, false))] = w.Weight
			if len(wanted) <= fewTerms {
				weights[string(appendWord(nil, number, w.Term, true))] = w.Weight * repeatBonus
			}
		}
		object, err := json.Marshal(weights)
		if err != nil {
			return err
		}
		err = eachRow(ctx, f.reader, func(rows *sql.Rows) error {
			var key Key
			err := rows.Scan(&key.Document, &key.Ordinal, &total)
			found = append(found, key)
			return err
		}, fts5Match, string(object), limit, partition)
		if err == nil && total < expected {
			return errIncomplete
		}
		return err
	})
	return found, err
}

const fts5Bodies = `
SELECT body, checksum FROM json_each(?) AS wanted LEFT JOIN passages
	ON partition = (SELECT id FROM partitions WHERE name = ?)
	AND document = wanted.value ->> 'Document' AND ordinal = wanted.value ->> 'Ordinal'
ORDER BY wanted.key`

// Bodies implements [Index].
func (x *FTS5) Bodies(ctx context.Context, partition Partition, keys []Key) (bodies [][]byte, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	array, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	err = x.use(ctx, func(f *file) error {
		return eachRow(ctx, f.reader, func(rows *sql.Rows) error {
			body, err := scanChecked(rows)
			bodies = append(bodies, body)
			return err
		}, fts5Bodies, string(array), partition)
	})
	return bodies, err
}
