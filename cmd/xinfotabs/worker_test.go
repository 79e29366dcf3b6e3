//go:build (external || soak) && unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/cluster"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/testenv"
	"xinfotabs/quality"
)

func TestTemporalBuildSurvivesKills(t *testing.T) {
	const checkpoints = "../../testdata/checkpoints/"
	build := func(out string, more ...string) daemon {
		return startDaemon(t, nil, append([]string{
			"xinfotabs", "build", "../../testdata/sample", "--split", "dev", "--to", "de", "--out", out, "--beam", "2", "--max-tokens", "64",
			"--model", "google-t5/t5-small", "--back-model", checkpoints + "m2m100", "--scorer", "paraphrase=" + checkpoints + "mpnet",
			"--scorer", "multilingual=" + checkpoints + "mpnet", "--scorer", "bertscore=" + checkpoints + "xlm-roberta",
		}, more...)...)
	}
	local, remote := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "out")
	undisturbed, temporal := build(local), startTemporal(t, freeAddress(t))

	// Workers have their own copies of two folders, lack the third, and have room for one model.
	copies := t.TempDir()
	work := []string{"xinfotabs", "worker", "--temporal", temporal.address, "--memory", "1MB"}
	for _, name := range []string{"m2m100", "mpnet"} {
		if err := os.CopyFS(filepath.Join(copies, name), os.DirFS(checkpoints+name)); err != nil {
			t.Fatal(err)
		}
		work = append(work, "--model", filepath.Join(copies, name))
	}

	coordinator := build(remote, "--temporal", temporal.address)
	coordinator.says(t, "no worker is running")
	worker := startDaemon(t, nil, work...)
	lost := temporal.freezeAtWork(t, worker, "translate")
	worker.kill()

	worker = startDaemon(t, nil, work...)
	until(t, "the killed worker's task", func() bool { return slices.Contains(temporal.tasks(t, "ExecutionStatus='Completed'"), lost) })
	orphan := temporal.freezeAtWork(t, worker, "translate")
	coordinator.kill()
	_ = worker.Process.Signal(syscall.SIGCONT)
	until(t, "the killed coordinator's task", func() bool { return slices.Contains(temporal.tasks(t, "ExecutionStatus='Completed'"), orphan) })

	coordinator = build(remote, "--temporal", temporal.address)
	coordinator.succeeds(t)
	undisturbed.succeeds(t)
	requireSameParquet(t, local, remote)
	if said := coordinator.said(); !strings.Contains(said, "xlm-roberta runs here") || strings.Contains(said, "mpnet runs here") {
		t.Error("the workers should have had just the folders that they were given")
	}
	batches := func() []string {
		return slices.DeleteFunc(temporal.tasks(t, ""), func(id string) bool { return strings.Contains(id, "-open-") })
	}
	done := batches()
	for _, operation := range []string{"-tag-", "-force-", "-score-"} {
		if !strings.Contains(strings.Join(done, " "), operation) {
			t.Errorf("no task has %s in its id", operation)
		}
	}

	// A build that stored none of its results finds them all in Temporal.
	if err := os.Remove(folder.StorePath(remote)); err != nil {
		t.Fatal(err)
	}
	build(remote, "--temporal", temporal.address).succeeds(t)
	if again := batches(); len(again) > len(done) {
		t.Errorf("%d tasks were done again", len(again)-len(done))
	}

	refused := build(filepath.Join(t.TempDir(), "out"), "--temporal", temporal.address, "--to", "ko")
	if refused.ended() == nil || !strings.Contains(refused.said(), "cannot translate English (en) to Korean") {
		t.Error("the worker's reason did not reach the coordinator")
	}
	_ = worker.Process.Signal(syscall.SIGTERM)
	worker.succeeds(t)
}

// scorers gives one score on this machine and on a worker.
func scorers(t *testing.T, temporal temporalServer) (here, there quality.Scorer) {
	mpnet, _ := filepath.Abs("../../testdata/checkpoints/mpnet")
	startDaemon(t, nil, "xinfotabs", "worker", "--temporal", temporal.address, "--model", mpnet)
	coordinator, err := cluster.Connect(t.Context(), cluster.Meeting{Address: temporal.address, Queue: "xinfotabs"}, filepath.Join(t.TempDir(), "name"), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(coordinator.Close)
	files, err := lineup.Pull(t.Context(), mpnet, nil)
	if err != nil {
		t.Fatal(err)
	}
	role := lineup.Role{Job: quality.Multilingual, Model: mpnet, Revision: files.Revision, Precision: "int8"}
	local, _, localErr := lineup.Open(t.Context(), role, nil)
	remote, err := coordinator.Open(t.Context(), role)
	if err := errors.Join(err, localErr); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = local.Close() })
	return local.(quality.Scorer), remote.(quality.Scorer)
}

func TestTasksFitTemporalsLimits(t *testing.T) {
	local, remote := scorers(t, startTemporal(t, freeAddress(t)))
	// Spaces take room in a task, and no time in a model.
	samples := make([]quality.Sample, 200)
	for i := range samples {
		samples[i] = quality.Sample{Source: fmt.Sprint("bridge ", i), Translation: "Brücke" + strings.Repeat(" ", 30_000)}
	}
	want, localErr := local.Score(t.Context(), samples)
	if got, err := remote.Score(t.Context(), samples); errors.Join(err, localErr) != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v and %v", got, err, want, localErr)
	}
	samples[7].Translation += strings.Repeat(" ", 2<<20)
	if _, err := remote.Score(t.Context(), samples); err == nil || !strings.Contains(err.Error(), "bridge 7") {
		t.Errorf("a text that fits no task gave %v", err)
	}
}

// BenchmarkWorkers builds InfoTabS's dev split with one worker of one core, and then with two.
func BenchmarkWorkers(b *testing.B) {
	b.Run("default", func(b *testing.B) { benchmarkWorkers(b) })
	b.Run("light", func(b *testing.B) { benchmarkWorkers(b, "--tagger", "none", "--scores", "likelihood") })
}

func benchmarkWorkers(b *testing.B, flags ...string) {
	infotabs := testenv.Corpora(b, "infotabs")
	temporal := startTemporal(b, freeAddress(b))
	var seconds [2]float64
	for b.Loop() {
		var outs [2]string
		var workers []daemon
		for i := range outs {
			workers = append(workers, startDaemon(b, []string{"GOMAXPROCS=1"}, "xinfotabs", "worker", "--temporal", temporal.address))
			workers[i].says(b, "takes tasks")
			outs[i] = filepath.Join(b.TempDir(), "out")
			started := time.Now()
			startDaemon(b, nil, append([]string{"xinfotabs", "build", infotabs, "--split", "dev", "--to", "de", "--out", outs[i],
				"--model", "google-t5/t5-small", "--temporal", temporal.address}, flags...)...).succeeds(b)
			seconds[i] += time.Since(started).Seconds()
		}
		requireSameParquet(b, outs[0], outs[1])
		for _, worker := range workers {
			_, _ = worker.Process.Signal(syscall.SIGTERM), worker.ended()
		}
	}
	b.ReportMetric(seconds[0]/float64(b.N), "s-with-one")
	b.ReportMetric(seconds[0]/seconds[1], "speed-up")
}
