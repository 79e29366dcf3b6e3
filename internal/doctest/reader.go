package doctest

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
)

// outsidePrograms are those that a machine with only Go may lack.
var outsidePrograms = []string{"python", "curl", "temporal"}

// A Reader follows pages.
type Reader struct {
	// Dir is the folder in which the reader starts, and Env the reader's environment.
	Dir string
	Env []string
	// Python is the program that `python` stands for. If it is empty, the sections that need any outside program are passed over.
	Python string
	// Log is told of each command that has run.
	Log func(format string, args ...any)
}

// Follow does what a page says, from the top, until something fails. It then stops the page's servers.
func (r Reader) Follow(ctx context.Context, page *Page) (err error) {
	terminal := &terminal{Reader: r, servers: map[string]*process{}}
	defer func() { err = errors.Join(err, terminal.stopServers()) }()
	shell, err := interp.New(interp.Dir(r.Dir), interp.Env(expand.ListEnviron(r.Env...)), interp.Params("-e", "-o", "pipefail"),
		interp.StdIO(nil, io.Discard, io.Discard),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return terminal.execute }))
	if err != nil {
		return err
	}
	for _, b := range page.blocks {
		if notRun.MatchString(b.code) || r.Python == "" && page.needsOutside(b.section) {
			continue
		}
		if err := b.follow(ctx, shell); err != nil {
			return page.fault(b, err)
		}
	}
	return nil
}

func (b block) follow(ctx context.Context, shell *interp.Runner) error {
	switch {
	case b.saveAs != "":
		return os.WriteFile(filepath.Join(shell.Dir, b.saveAs), []byte(b.code), 0o666)
	case b.language == "python":
		b.code = "python - <<'END'\n" + b.code + "END\n"
	case b.language != "sh":
		return nil
	}
	script, err := b.script()
	if err != nil {
		return err
	}
	// A whole file would end the shell, and with it what the block has exported.
	for _, statement := range script.Stmts {
		if err := shell.Run(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (p *Page) needsOutside(section int) bool {
	return slices.ContainsFunc(p.blocks, func(b block) bool { return b.section == section && b.needsOutside() })
}

func (b block) needsOutside() bool {
	if b.language != "sh" || notRun.MatchString(b.code) {
		return b.language == "python"
	}
	calls, _ := b.calls()
	return slices.ContainsFunc(calls, func(args []string) bool { return slices.Contains(outsidePrograms, args[0]) })
}
