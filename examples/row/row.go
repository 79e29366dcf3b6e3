package main

import (
	"context"
	"fmt"

	"xinfotabs/langs/glossary"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

type row struct{ Category, Key, Value string }

// translateRow also gives the names that the value must keep.
func translateRow(ctx context.Context, backend translate.Backend, source row, entities []linearize.Entity) (out row, kept []string, err error) {
	settled := glossary.Builtin(from, to)
	if out.Category, _ = settled.Category(source.Category); out.Category == "" {
		if out.Category, err = translateLine(ctx, backend, linearize.Line{Text: source.Category}, nil, nil); err != nil {
			return row{}, nil, err
		}
	}
	if keys := settled.Key(source.Category, source.Key); keys != nil {
		out.Key = keys[0]
	} else {
		key := linearize.Line{Frame: linearize.Frame{source.Category}, Text: source.Key}
		if out.Key, err = translateLine(ctx, backend, key, linearize.Frame{out.Category}, nil); err != nil {
			return row{}, nil, err
		}
	}

	value := linearize.Line{
		Frame: linearize.Frame{source.Category, source.Key},
		Text:  source.Value,
		Names: linearize.Names(source.Value, entities),
	}
	for _, name := range value.Names {
		kept = append(kept, name.Of(source.Value))
	}
	out.Value, err = translateLine(ctx, backend, value, linearize.Frame{out.Category, out.Key}, kept)
	return out, kept, err
}

// translateLine starts the translation with the settled frame, if the backend can.
func translateLine(ctx context.Context, backend translate.Backend, line linearize.Line, settled linearize.Frame, kept []string) (string, error) {
	request := translate.Request{Text: line.String(), Terms: kept}
	if backend.Info().HonoursPrefix {
		request.Prefix = settled.String()
	}
	results, err := translate.All(ctx, backend, []translate.Request{request}, nil)
	switch {
	case err != nil:
		return "", err
	case results[0].Err != nil:
		return "", fmt.Errorf("%q: %w", line.Text, results[0].Err)
	case results[0].Cut:
		return "", fmt.Errorf("the translation of %q was cut off", line.Text)
	}
	return line.Read(results[0].Text, request.Prefix)
}
