package builtin_test

import (
	"errors"
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/builtin"
)

// The model writes no Chinese or Arabic.
func BenchmarkAPI(b *testing.B) {
	for i, load := range apibench.Loads(b, 256)[:3] {
		options := builtin.Options{Model: "google-t5/t5-small", From: langs.English, To: load.Language}
		var requests []translate.Request
		for _, pair := range load.Pairs {
			requests = append(requests, translate.Request{Text: pair.English})
		}
		all := func(backend translate.Backend) error {
			_, err := translate.All(b.Context(), backend, requests, nil)
			return err
		}
		if i == 0 {
			apibench.Run(b, "open-and-translate/"+load.Name, len(requests), func() error {
				backend, err := builtin.Open(b.Context(), options)
				if err != nil {
					return err
				}
				return errors.Join(all(backend), backend.Close())
			})
		}
		backend := open(b, "de", "")
		apibench.Run(b, "translate/"+load.Name, len(requests), func() error { return all(backend) })
	}
}
