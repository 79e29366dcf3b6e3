// Package openai translates with a chat model on a server that speaks OpenAI's protocol,
// such as OpenAI's own, vLLM, llama.cpp or Ollama.
package openai

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	goopenai "github.com/sashabaranov/go-openai"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/internal/remote"
)

// Options say which server to use, and for what.
type Options struct {
	// URL is the base of the API, which usually ends in /v1.
	URL string
	// Model may be empty if the server has only one.
	Model string
	// Key is sent to URL and nowhere else. See KeyFor.
	Key      string
	From, To langs.Language
}

type backend struct {
	Options
	client *goopenai.Client
}

// Open checks that the server answers and takes the key. It translates nothing.
func Open(ctx context.Context, options Options) (translate.Backend, error) {
	var err error
	if options.URL, err = translate.BaseURL(options.URL); err != nil {
		return nil, err
	}
	b := &backend{Options: options}
	b.client = b.newClient(remote.WorkRetries)

	list, err := b.newClient(remote.ProbeRetries).ListModels(ctx)
	// Some gateways list no models, and some keys may chat but not list.
	if status, _ := answerOf(err); err != nil && (status == 0 || status == http.StatusUnauthorized) {
		return nil, b.explain(err)
	}
	switch {
	case b.Model != "":
	case len(list.Models) == 1:
		b.Model = list.Models[0].ID
	case len(list.Models) > 1:
		return nil, fmt.Errorf("%s has %d models, such as %s: %w", b.URL, len(list.Models), remote.Excerpt(list.Models[0].ID), ErrWhichModel)
	}
	return b, nil
}

func (b *backend) newClient(retries int) *goopenai.Client {
	config := goopenai.DefaultConfig(b.Key)
	config.BaseURL = b.URL
	config.HTTPClient = remote.NewClient(retries, retryUnlessOutOfCredit)
	return goopenai.NewClientWithConfig(config)
}

// Info asks for one text a call, so that each reply that was paid for can be kept at once.
func (b *backend) Info() translate.Info {
	return translate.Info{
		Model:       cmp.Or(b.Model, "openai"),
		Signature:   fmt.Sprintf("openai|%s|%s|%s>%s|prompt v%d", b.URL, b.Model, b.From, b.To, promptVersion),
		BatchSize:   1,
		Concurrency: 8,
	}
}

func (b *backend) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	results := make([]translate.Result, len(batch))
	for i, request := range batch {
		if strings.TrimSpace(request.Text) == "" {
			continue
		}
		reply, err := b.client.CreateChatCompletion(ctx, b.chat(request))
		switch {
		case err == nil:
			results[i] = readReply(reply)
		case blamesText(err):
			results[i].Err = b.explain(err)
		default:
			return nil, b.explain(err)
		}
	}
	return results, nil
}

func (*backend) Close() error { return nil }
