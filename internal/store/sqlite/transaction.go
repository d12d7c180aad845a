package sqlite

import (
	"context"
	"database/sql"
)

// transaction remembers its first failure and does nothing after it, so that steps need not check.
type transaction struct {
	db      *database
	now     int64 // microseconds
	err     error
	effects []func()
}

func (tx *transaction) exec(query string, params ...any) {
	if tx.err == nil {
		tx.err = tx.db.exec(query, params...)
	}
}

// scan reads the one row of a query, and reports whether there was one.
func (tx *transaction) scan(query string, params args, into ...any) (found bool) {
	if tx.err == nil {
		tx.err = tx.db.each(context.Background(), query, params, func(row *sql.Rows) error {
			found = true
			return row.Scan(into...)
		})
	}
	return found && tx.err == nil
}

func (tx *transaction) exists(query string, params ...any) bool {
	return tx.scan(query, params, new(int))
}

// then runs an effect once the transaction has been committed.
func (tx *transaction) then(effect func()) { tx.effects = append(tx.effects, effect) }

func (tx *transaction) commit() error {
	tx.exec(`COMMIT`)
	if tx.err != nil {
		_ = tx.db.exec(`ROLLBACK`) // SQLite has done so itself after some failures.
		return tx.err
	}
	for _, effect := range tx.effects {
		effect()
	}
	return nil
}
