package openai

import (
	"cmp"
	"net/url"
	"os"
	"strings"
)

// KeyFor gives OPENAI_API_KEY if it is meant for the server at address, and otherwise "".
// As in OpenAI's own clients, it is meant for OPENAI_BASE_URL, or for OpenAI if that is unset.
func KeyFor(address string) string {
	server, err := url.Parse(address)
	if err != nil {
		return ""
	}
	meant, err := url.Parse(cmp.Or(os.Getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1"))
	if err != nil || server.Scheme != meant.Scheme || !strings.EqualFold(server.Host, meant.Host) {
		return ""
	}
	return strings.TrimSpace(os.Getenv("OPENAI_API_KEY"))
}
