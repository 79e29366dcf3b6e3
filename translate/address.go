package translate

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// BaseURL checks a server's address and gives it without a final slash. The address goes into
// messages and manifests, so it may have no part that can hold a secret; nor do errors repeat it.
func BaseURL(address string) (string, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return "", errors.New("the server's address is not an http or https URL: write it like http://127.0.0.1:8000")
	case u.User != nil || u.RawQuery != "" || u.ForceQuery || u.Fragment != "":
		return "", fmt.Errorf("the address of %s has a password, query or fragment: leave that out, and give any key through the environment", u.Host)
	}
	return strings.TrimRight(u.String(), "/"), nil
}
