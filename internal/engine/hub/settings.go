package hub

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"xinfotabs/internal/textfile"
)

// settings are the variables of huggingface_hub's constants.py, with its defaults.
type settings struct {
	endpoint    string
	token       string
	tokenSource string
	cache       string
	offline     bool
	patience    time.Duration // with a connection that sends nothing
}

func readSettings() settings {
	home := pathVariable("HF_HOME", filepath.Join(pathVariable("XDG_CACHE_HOME", "~/.cache"), "huggingface"))
	seconds, _ := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"))
	offline := cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE"))
	s := settings{
		endpoint:    strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		token:       strings.TrimSpace(os.Getenv("HF_TOKEN")),
		tokenSource: "HF_TOKEN",
		cache:       pathVariable("HF_HUB_CACHE", pathVariable("HUGGINGFACE_HUB_CACHE", filepath.Join(home, "hub"))),
		offline:     slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(offline)),
		patience:    time.Duration(cmp.Or(max(seconds, 0), 30)) * time.Second,
	}
	if s.token == "" {
		s.tokenSource = pathVariable("HF_TOKEN_PATH", filepath.Join(home, "token"))
		text, _ := textfile.Read(s.tokenSource) // most people have none
		s.token = strings.TrimSpace(text)
	}
	return s
}

func pathVariable(name, fallback string) string {
	return expandHome(cmp.Or(os.Getenv(name), fallback))
}

// expandHome serves paths that no shell has seen, such as those of a config file.
func expandHome(path string) string {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/")
	home, err := os.UserHomeDir()
	if !ok || err != nil {
		return path
	}
	return filepath.Join(home, rest)
}
