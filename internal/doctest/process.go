package doctest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A process is a running command. It is the writer of its own output.
type process struct {
	line    string
	cmd     *exec.Cmd
	started time.Time
	ready   chan struct{}
	ended   chan error

	mu   sync.Mutex
	said []byte
}

func (p *process) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.said = append(p.said, output...); len(p.ready) == 0 && serving.Match(p.said) {
		p.ready <- struct{}{}
	}
	return len(output), nil
}

// interrupt presses Ctrl-C, which a server must still be there for, and take as a normal end.
func (p *process) interrupt() error {
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		return p.explain(err)
	}
	select {
	case err := <-p.ended:
		return p.explain(err)
	case <-time.After(time.Minute):
		return p.explain(errors.Join(errors.New("it did not stop on Ctrl-C"), p.cmd.Process.Kill()))
	}
}

func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return fmt.Errorf("%s: %w\n%s", p.line, err, p.said)
}
