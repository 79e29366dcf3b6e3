package fewshot

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"sync"
)

var taskStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\{"task":"[0-9a-f]{16}_`) })

// isTask tells an earlier run's output by how it starts. That is no input, and may be replaced.
func isTask(start []byte) bool { return taskStart().Match(start) }

// checkOut refuses to replace anything but tasks, as it may be one of the input's own tables.
func checkOut(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "" || err == nil && !info.Mode().IsRegular():
		return errors.New("--out is not a file's name: give one such as tasks.jsonl")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 64))
	if err == nil && len(start) > 0 && !isTask(start) {
		return fmt.Errorf("--out would replace %s, which fewshot did not write: give another file", path)
	}
	return err
}
