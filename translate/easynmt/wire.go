package easynmt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"xinfotabs/translate/internal/remote"
)

// translateRequest has only keys that the server knows, as any other makes it fail.
type translateRequest struct {
	Texts  []string `json:"text"`
	Source string   `json:"source_lang"`
	Target string   `json:"target_lang"`
	Beam   int      `json:"beam_size,omitempty"`
	// SplitSentences is always set: given several sentences at once, Marian often drops one.
	SplitSentences bool `json:"perform_sentence_splitting"`
}

type translateReply struct {
	Translated []string `json:"translated"`
}

var errNoAnswer = errors.New("check the address and that the server is running")

// call gets url, or posts body to it if that is not nil, and reads the JSON answer into reply.
func call(ctx context.Context, client *http.Client, url string, body, reply any) error {
	method, encoded := http.MethodGet, new(bytes.Buffer)
	if body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("%w; %w", err, errNoAnswer)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return fmt.Errorf("reading from %s: %w", url, err)
	case response.StatusCode == http.StatusForbidden:
		return fmt.Errorf("%s could not translate: %s; check that its model has these languages", url, remote.Excerpt(string(answer)))
	case response.StatusCode != http.StatusOK || json.Unmarshal(answer, reply) != nil:
		return fmt.Errorf("%s answered %d %s: check that it is a working EasyNMT server", url, response.StatusCode, remote.Excerpt(string(answer)))
	}
	return nil
}
