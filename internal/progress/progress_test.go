package progress

import (
	"bytes"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestShortWorkIsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		display := New(&out)
		task := display.Start("de", 10, "texts")
		time.Sleep(4 * time.Second)
		task.Add(10)
		task.Done()
		display.Printf("%d%% done", 100)
		display.Close()
		display.Close()
		if out.String() != "100% done\n" {
			t.Errorf("got %q", out.String())
		}
	})
}

func TestLongWorkPrintsRateAndTimeLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		display := New(&out)
		texts, download := display.Start("de", 1000, "texts"), display.Start("model", 30e6, Bytes)
		texts.Grow(800)
		texts.Skip(1500)
		texts.Add(50)
		download.Add(10e6)
		time.Sleep(10 * time.Second)
		texts.Add(250)
		texts.Done()
		download.Add(20e6)
		display.Close()
		want := `de: 1,550 of 1,800 texts, 10.0/s, 25s left
model: 10 MB of 30 MB, 2.0 MB/s, 10s left
de: 1,800 of 1,800 texts, 30.0/s, in 10s
model: 30 MB of 30 MB, 3.0 MB/s, in 10s
`
		if out.String() != want {
			t.Errorf("got\n%s", out.String())
		}
	})
}

func TestTheLastCountIsPrintedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		display := New(&out)
		task := display.Start("de", 60, "texts")
		task.Add(10)
		time.Sleep(6 * time.Second)
		task.Add(50)
		time.Sleep(24 * time.Second)
		display.Close()
		if want := "de: 10 of 60 texts, 2.0/s, 25s left\nde: 60 of 60 texts, 2.0/s, in 30s\n"; out.String() != want {
			t.Errorf("got\n%s", out.String())
		}
	})
}

func TestBarsLeaveMessagesAndALineForEachTask(t *testing.T) {
	var out bytes.Buffer
	view := newBars(&out)
	var display *Display
	de, fr := display.Start("de", 4, "texts"), display.Start("fr", 0, "texts")
	later := time.Now().Add(2 * time.Second)
	for _, task := range []*Task{de, fr} {
		task.Add(4)
		view.update(task, later)
	}
	_, _ = view.Write([]byte("a message\n"))
	view.finish(de, later)
	view.finish(fr, later)
	for _, want := range []string{"a message\n", "de: 4 of 4 texts, 2.0/s, in 2s\n", "fr: 4 texts, 2.0/s, in 2s\n"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in %q", want, out.String())
		}
	}
}
