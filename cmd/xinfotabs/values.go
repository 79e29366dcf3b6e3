package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/langs"
)

// A count is a flag's whole number within limits.
type count struct {
	value       *int
	least, most int
}

// positive is a count that is 0 only if it has no default and was not given.
func positive(value *int) count { return count{value, 1, math.MaxInt} }

func (c count) String() string { return strconv.Itoa(*c.value) }
func (count) Type() string     { return "N" }

func (c count) Set(text string) (err error) {
	switch *c.value, err = strconv.Atoi(text); {
	case err == nil && *c.value >= c.least && *c.value <= c.most:
		return nil
	case c.most == math.MaxInt:
		return fmt.Errorf("give a whole number, %d or more", c.least)
	}
	return fmt.Errorf("give a whole number from %d to %d", c.least, c.most)
}

// A share is a flag's number from 0 to 1.
type share float64

func (s *share) String() string { return strconv.FormatFloat(float64(*s), 'g', -1, 64) }
func (*share) Type() string     { return "SHARE" }

func (s *share) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(value >= 0 && value <= 1) {
		return errors.New("give a number from 0 to 1")
	}
	*s = share(value)
	return nil
}

// A choice is a flag that takes one of some names.
type choice struct {
	value *string
	names []string
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "NAME" }

func (c choice) Set(text string) (err error) {
	*c.value, err = choose(text, c.names)
	return err
}

func choose(text string, names []string) (string, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("unknown %q: choose from %s", text, strings.Join(names, ", "))
	}
	return name, nil
}

// A list is a flag's distinct values, with commas between them. They replace the default, and add up if the flag is repeated.
type list[T comparable] struct {
	values *[]T
	parse  func(string) (T, error)
	// names, if not empty, are all the values that there are.
	names []string
	// alone has the values, such as none, that go with no other.
	alone []T
	given bool
}

func choices(values *[]string, names []string, alone ...string) *list[string] {
	names = slices.Concat(alone, names)
	return &list[string]{values: values, names: names, alone: alone, parse: func(text string) (string, error) { return choose(text, names) }}
}

func languageList(values *[]langs.Language) *list[langs.Language] {
	return &list[langs.Language]{values: values, parse: langs.Parse}
}

func (*list[T]) Type() string { return "LIST" }

func (l *list[T]) String() string {
	texts := make([]string, len(*l.values))
	for i, value := range *l.values {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, ",")
}

func (l *list[T]) Set(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("it cannot be empty: give a value")
	}
	if !l.given {
		*l.values, l.given = nil, true
	}
	for item := range strings.SplitSeq(text, ",") {
		value, err := l.parse(item)
		if err != nil {
			return err
		}
		if !slices.Contains(*l.values, value) {
			*l.values = append(*l.values, value)
		}
	}
	for _, value := range l.alone {
		if len(*l.values) > 1 && slices.Contains(*l.values, value) {
			return fmt.Errorf("%v goes with no other value: give one or the other", value)
		}
	}
	return nil
}
