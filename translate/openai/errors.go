package openai

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/hashicorp/go-retryablehttp"
	goopenai "github.com/sashabaranov/go-openai"

	"xinfotabs/translate/internal/remote"
)

// ErrWhichModel means that the server has several models and Options named none.
var ErrWhichModel = errors.New("name one")

var (
	outOfCredit = regexp.MustCompile(`insufficient_quota|credit_balance_exhausted`)
	// textAtFault matches how OpenAI, Azure, vLLM and llama.cpp reject one text.
	textAtFault = regexp.MustCompile(`context[_ ](length|size)|content_filter`)
)

// retryUnlessOutOfCredit tells apart the two meanings of 429: waiting mends only a rate limit.
func retryUnlessOutOfCredit(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err == nil && response.StatusCode == http.StatusTooManyRequests {
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		response.Body = io.NopCloser(bytes.NewReader(body))
		if outOfCredit.Match(body) {
			return false, nil
		}
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// answerOf gives the status and the words of a server's refusal, or 0 for any other error.
func answerOf(err error) (status int, words string) {
	if plain, ok := errors.AsType[*goopenai.RequestError](err); ok {
		return plain.HTTPStatusCode, string(plain.Body)
	}
	if api, ok := errors.AsType[*goopenai.APIError](err); ok {
		if code, ok := api.Code.(string); ok {
			return api.HTTPStatusCode, code + ": " + api.Message
		}
		return api.HTTPStatusCode, api.Message
	}
	return 0, ""
}

// blamesText tells whether the server would still take other texts.
func blamesText(err error) bool {
	status, words := answerOf(err)
	return status == http.StatusRequestEntityTooLarge || status == http.StatusBadRequest && textAtFault.MatchString(words)
}

// explain names the server and the next step. It leaves out the key, which a server may repeat.
func (b *backend) explain(err error) error {
	status, words := answerOf(err)
	if status == 0 {
		return fmt.Errorf("no usable answer from %s: %w; check the address and that the server is running", b.URL, err)
	}
	if b.Key != "" {
		words = strings.ReplaceAll(words, b.Key, "[key]")
	}
	advice := ""
	switch {
	case status == http.StatusUnauthorized && b.Key == "":
		advice = "; no key was sent: set OPENAI_API_KEY, and OPENAI_BASE_URL=" + b.URL + " to say that it is for this server"
	case status == http.StatusUnauthorized:
		advice = "; check the key"
	case status == http.StatusNotFound:
		advice = "; check the model's name, and the address, which usually ends in /v1"
	}
	return fmt.Errorf("%s answered %d %s%s", b.URL, status, remote.Excerpt(words), advice)
}
