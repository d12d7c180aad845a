package sqlite

import (
	"context"
	"database/sql"
	"sync"
)

// args are the parameters of a statement.
type args = []any

// database is a pool of connections that compiles each statement once.
type database struct {
	pool       *sql.DB
	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

func openDatabase(source string, connections int) (*database, error) {
	pool, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &database{pool: pool, statements: map[string]*sql.Stmt{}}, nil
}

func (d *database) prepared(query string) (*sql.Stmt, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if statement := d.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := d.pool.Prepare(query)
	if err == nil {
		d.statements[query] = statement
	}
	return statement, err
}

func (d *database) exec(query string, params ...any) error {
	statement, err := d.prepared(query)
	if err == nil {
		_, err = statement.Exec(params...)
	}
	return err
}

// each visits every row of a query. Once begun it runs to its end: queries are short, and
// interrupting one costs goroutines and, when it happens, the connection.
func (d *database) each(ctx context.Context, query string, params args, visit func(*sql.Rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	statement, err := d.prepared(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(params...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (d *database) close() error { return d.pool.Close() }

// column returns the values of a query of one column.
func column[T any](ctx context.Context, d *database, query string, params ...any) ([]T, error) {
	var values []T
	err := d.each(ctx, query, params, func(row *sql.Rows) error {
		var value T
		err := row.Scan(&value)
		values = append(values, value)
		return err
	})
	return values, err
}

// pairs returns a query of two columns as a map.
func pairs[V any](ctx context.Context, d *database, query string, params ...any) (map[string]V, error) {
	values := map[string]V{}
	err := d.each(ctx, query, params, func(row *sql.Rows) error {
		var key string
		var value V
		err := row.Scan(&key, &value)
		values[key] = value
		return err
	})
	return values, err
}

// blob turns nil into no bytes, which the driver would confuse with NULL in both directions.
func blob(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}
