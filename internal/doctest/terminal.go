package doctest

import (
	"context"
	"errors"
	"io"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
)

// A terminal runs the programs of one page. A server stays up, as if in a terminal of its own,
// until the page ends or starts another of its kind.
type terminal struct {
	Reader
	servers map[string]*process
}

// serving is what the program's servers, its workers and Temporal say once they are ready.
var serving = regexp.MustCompile(`serving on | takes tasks from |Metrics: `)

const patience = 10 * time.Minute

func (t *terminal) execute(ctx context.Context, args []string) error {
	if args = installed(args); args[0] == "make" || isGoTest(args) {
		return nil // They would run this test again, or take hours. Project.Check looks their targets up.
	}
	kind := strings.Join(args[:min(2, len(args))], " ")
	if earlier := t.servers[kind]; earlier != nil {
		delete(t.servers, kind)
		if err := earlier.interrupt(); err != nil {
			return err
		}
	}
	p, err := t.start(interp.HandlerCtx(ctx), args)
	if err != nil {
		return err
	}
	select {
	case <-p.ready:
		t.servers[kind] = p
	case err = <-p.ended:
	case <-time.After(patience):
		err = errors.Join(errors.New("it neither ended nor began to serve"), p.cmd.Process.Kill())
	}
	t.Log("%5.1fs  %s", time.Since(p.started).Seconds(), p.line)
	return p.explain(err)
}

func (t *terminal) start(shell interp.HandlerContext, args []string) (*process, error) {
	name := args[0]
	if name == "python" {
		name = t.Python
	}
	path, err := interp.LookPathDir(shell.Dir, shell.Env, name)
	if err != nil {
		return nil, err
	}
	p := &process{started: time.Now(), line: strings.Join(args, " "), cmd: exec.Command(path, args[1:]...), ready: make(chan struct{}, 1), ended: make(chan error, 1)}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = shell.Dir, io.MultiWriter(shell.Stdout, p), p
	if shell.Stdin != nil {
		p.cmd.Stdin = shell.Stdin
	}
	for name, variable := range shell.Env.Each {
		if variable.Exported {
			p.cmd.Env = append(p.cmd.Env, name+"="+variable.String())
		}
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() { p.ended <- p.cmd.Wait() }()
	return p, nil
}

// stopServers stops the last one first, as a worker needs the Temporal that was started before it.
func (t *terminal) stopServers() (err error) {
	servers := slices.SortedFunc(maps.Values(t.servers), func(a, b *process) int { return b.started.Compare(a.started) })
	for _, server := range servers {
		err = errors.Join(err, server.interrupt())
	}
	return err
}
