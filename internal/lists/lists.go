// Package lists has slice helpers that never write to the slice that they are given, so that
// states which share a slice stay unchanged.
package lists

import "slices"

// Plus returns a list with more items at its end.
func Plus[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }

// Without returns a copy of a list, less the unwanted items.
func Without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// Find returns the first match.
func Find[T any](list []T, matches func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i], true
	}
	return found, false
}

// Count counts the matches.
func Count[T any](list []T, matches func(T) bool) (n int) {
	for _, item := range list {
		if matches(item) {
			n++
		}
	}
	return n
}

// First returns at most the first n items.
func First[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// Last returns at most the last n items.
func Last[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

// Numbered returns the item with a number, counting from 1, or a zero one if there is none.
func Numbered[T any](list []T, number int) (item T) {
	if number >= 1 && number <= len(list) {
		return list[number-1]
	}
	return item
}
