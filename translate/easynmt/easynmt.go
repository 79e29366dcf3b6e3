// Package easynmt translates on an EasyNMT server, which runs Marian, M2M100 or mBART-50.
package easynmt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/hashicorp/go-retryablehttp"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/internal/remote"
)

// Options say which server to use, and for what.
type Options struct {
	URL      string
	From, To langs.Language
}

type backend struct {
	url, model     string
	source, target string
	client         *http.Client
}

// Open asks the server for its model and checks that it has the direction. It translates nothing.
func Open(ctx context.Context, options Options) (translate.Backend, error) {
	address, err := translate.BaseURL(options.URL)
	if err != nil {
		return nil, err
	}
	for _, l := range []langs.Language{options.From.AsSource(), options.To} {
		if !l.Plain() {
			return nil, fmt.Errorf("EasyNMT has no way to ask for %s: use %s, or another backend", l, l.Base())
		}
	}
	b := &backend{url: address, source: options.From.Base().String(), target: options.To.Base().String()}

	// A proxy may pass on nothing but /translate, and only opus-mt lists its pairs.
	probe := remote.NewClient(remote.ProbeRetries, retryablehttp.DefaultRetryPolicy)
	if err := call(ctx, probe, address+"/model_name", nil, &b.model); errors.Is(err, errNoAnswer) {
		return nil, err
	}
	var pairs []string
	err = call(ctx, probe, address+"/lang_pairs", nil, &pairs)
	if err == nil && len(pairs) > 0 && !slices.Contains(pairs, b.source+"-"+b.target) {
		return nil, fmt.Errorf("%s has no model from %s to %s: start it with another EASYNMT_MODEL, such as m2m_100_418M", address, b.source, b.target)
	}
	b.client = remote.NewClient(remote.WorkRetries, retryablehttp.DefaultRetryPolicy)
	return b, nil
}

// Info keeps batches small, as the server's workers give up after two minutes.
func (b *backend) Info() translate.Info {
	return translate.Info{
		Model:       cmp.Or(b.model, "easynmt"),
		Signature:   fmt.Sprintf("easynmt|%s|%s|%s>%s", b.url, b.model, b.source, b.target),
		BatchSize:   32,
		Concurrency: 2,
	}
}

// Translate makes one call for each beam width in the batch. The server has no token limit to set.
func (b *backend) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	byBeam := map[int][]int{}
	for i, request := range batch {
		if strings.TrimSpace(request.Text) != "" {
			byBeam[request.Search.Beam] = append(byBeam[request.Search.Beam], i)
		}
	}
	results := make([]translate.Result, len(batch))
	for beam, places := range byBeam {
		body := translateRequest{Source: b.source, Target: b.target, Beam: beam, SplitSentences: true}
		for _, i := range places {
			body.Texts = append(body.Texts, batch[i].Text)
		}
		var reply translateReply
		if err := call(ctx, b.client, b.url+"/translate", body, &reply); err != nil {
			return nil, err
		}
		if len(reply.Translated) != len(places) {
			return nil, fmt.Errorf("%s gave %d translations for %d texts: check that it is an EasyNMT server", b.url, len(reply.Translated), len(places))
		}
		for n, i := range places {
			if results[i].Text = strings.TrimSpace(reply.Translated[n]); results[i].Text == "" {
				results[i].Err = errors.New("the reply is empty")
			}
		}
	}
	return results, nil
}

func (*backend) Close() error { return nil }
