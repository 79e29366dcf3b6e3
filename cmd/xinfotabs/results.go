package main

import (
	"fmt"
	"io"
)

// serving is the result of a server, which it prints as soon as it is ready.
type serving struct {
	URL string `json:"url"`
}

func (s serving) Print(w io.Writer) error {
	_, err := fmt.Fprintln(w, "serving on", s.URL)
	return err
}

// written is the result of a command that has only a file or a folder to show.
type written struct {
	Out string `json:"out"`
}

func (r written) Print(w io.Writer) error {
	_, err := fmt.Fprintln(w, "wrote", r.Out)
	return err
}

// release is the result of --version.
type release struct {
	Version string `json:"version"`
}

func (r release) Print(w io.Writer) error {
	_, err := fmt.Fprintln(w, "xinfotabs version", r.Version)
	return err
}
