package fewshot

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"xinfotabs/internal/archive"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/wdc"
	"xinfotabs/internal/fetch"
)

// A found is a table that has yet to be parsed, which is left to the workers.
type found struct {
	// file is the name of its file, and place tells it from every other table of the input.
	file, place string
	parse       func() (wdc.Page, error)
}

const (
	// mostNesting is how many archives may lie one in another.
	mostNesting = 3
	// sampled is how many JSON files may be something else before the input is taken for another layout.
	sampled = 100
)

// read streams web tables. Any other layout is read whole, as it is for a build.
func (o Options) read(ctx context.Context, input string, visit func(found) error) error {
	if isWeb(input) {
		return walk(input, visit)
	}
	local, err := fetch.Open(ctx, input)
	if err != nil {
		return err
	}
	defer local.Close()
	if local.Path != input && isWeb(local.Path) {
		return local.Explain(walk(local.Path, visit))
	}
	data, err := layouts.Read(local.Path, o.Read)
	if err != nil {
		return local.Explain(err)
	}
	seen := map[string]bool{}
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			if seen[id] {
				continue
			}
			seen[id] = true
			if err := visit(found{id, id, func() (wdc.Page, error) { return wdc.Page{Table: data.Tables[id]}, nil }}); err != nil {
				return err
			}
		}
	}
	return nil
}

func isWeb(input string) (web bool) {
	tables := 0
	_ = walk(input, func(table found) error { // Whoever reads it next reports any error.
		_, err := table.parse()
		if web, tables = err == nil, tables+1; web || tables == sampled {
			return io.EOF
		}
		return nil
	})
	return web
}

func walk(input string, visit func(found) error) error {
	return archive.Walk(input, func(entry archive.Entry) error { return readEntry(entry, "", 1, visit) })
}

func readEntry(entry archive.Entry, within string, depth int, visit func(found) error) error {
	name, extension := path.Join(within, entry.Name), strings.ToLower(path.Ext(entry.Name))
	refuse := func(err error) error {
		return visit(found{name, name, func() (wdc.Page, error) { return wdc.Page{}, fmt.Errorf("%s: %w", name, err) }})
	}
	switch {
	case entry.Content == nil:
	case extension == ".zip" || archive.Is(name) && depth == mostNesting:
		return refuse(errors.New("this archive cannot be read where it is: unpack it"))
	case archive.Is(name):
		return archive.WalkStream(name, entry.Content, entry.Size, func(inner archive.Entry) error { return readEntry(inner, name, depth+1, visit) })
	case extension == ".jsonl" || extension == ".ndjson":
		return readLines(name, entry.Content, visit)
	case extension == ".json":
		var data bytes.Buffer
		data.Grow(int(min(max(entry.Size, 0), 1<<20)) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(entry.Content, dataset.MostTableBytes+1)); err != nil {
			return fmt.Errorf("%s: %w; download or pack it again", name, err)
		} else if isTask(data.Bytes()) {
			return nil
		} else if data.Len() > dataset.MostTableBytes {
			return refuse(errTooLong)
		}
		return visit(found{entry.Name, name, func() (wdc.Page, error) { return wdc.Parse(name, data.Bytes()) }})
	}
	return nil
}

var errTooLong = fmt.Errorf("a table has more than the limit of %d MiB: split it, or name a file with a table a line .jsonl", dataset.MostTableBytes>>20)

func readLines(name string, content io.Reader, visit func(found) error) error {
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, dataset.MostTableBytes)
	for number := 1; lines.Scan(); number++ {
		place, data := fmt.Sprintf("%s:%d", name, number), bytes.Clone(bytes.TrimSpace(lines.Bytes()))
		if len(data) == 0 {
			continue
		} else if number == 1 && isTask(data) {
			return nil
		}
		if err := visit(found{place, place, func() (wdc.Page, error) { return wdc.Parse(place, data) }}); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s: %w; each line must be one table of at most %d MiB", name, err, dataset.MostTableBytes>>20)
	}
	return nil
}
