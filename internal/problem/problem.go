// Package problem collects what is wrong with a user's files, so that all can be mended at once.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// MostListed keeps a file that is wrong on every line from burying the other files' problems.
const MostListed = 50

// A List is ready as its zero value, and safe for concurrent use.
type List struct {
	mutex  sync.Mutex
	listed entries
	// counts is indexed by file.
	counts map[string]int
}

type entry struct {
	file string
	line int
	err  error
}

// At adds a cause, and the next step, at a line of a file. Line 0 is the whole file.
func (l *List) At(file string, line int, format string, args ...any) {
	place := file
	if line > 0 {
		place = fmt.Sprintf("%s, line %d", file, line)
	}
	l.Put(file, line, fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...)))
}

// Addf adds a problem that says where it is. All such keep their order, and count as one file's.
func (l *List) Addf(format string, args ...any) { l.Put("", 0, fmt.Errorf(format, args...)) }

// Note takes an error that names its own file, or another List's, and tells whether there was one.
func (l *List) Note(err error) bool {
	if listed, ok := errors.AsType[entries](err); ok {
		for _, e := range listed {
			l.Put(e.file, e.line, e.err)
		}
	} else if fault, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped says more.
		l.At(fault.Path, 0, "%w", fault.Err)
	} else if err != nil {
		l.Put(err.Error(), 0, err)
	}
	return err != nil
}

// Put is At for an error that names its place already.
func (l *List) Put(file string, line int, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	if l.counts[file]++; l.counts[file] <= MostListed {
		l.listed = append(l.listed, entry{file, line, err})
	}
}

// Err has a line for each problem, by file and line, or is nil if there are none.
func (l *List) Err() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.listed) == 0 {
		return nil
	}
	listed := slices.Clone(l.listed)
	for file, count := range l.counts {
		if count > MostListed {
			more := strings.TrimPrefix(fmt.Sprintf("%s: and %d more", file, count-MostListed), ": ")
			listed = append(listed, entry{file: file + "\x00", err: errors.New(more)}) // It sorts right after the file.
		}
	}
	slices.SortStableFunc(listed, func(a, b entry) int { return cmp.Or(strings.Compare(a.file, b.file), a.line-b.line) })
	return listed
}

type entries []entry

func (e entries) Error() string { return errors.Join(e.Unwrap()...).Error() }

func (e entries) Unwrap() []error {
	errs := make([]error, len(e))
	for i := range e {
		errs[i] = e[i].err
	}
	return errs
}
