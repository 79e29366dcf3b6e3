package audit

import (
	"os"
	"os/user"

	"xinfotabs/internal/listen"
)

// DefaultReviewer is the user's name. It is empty for a page that is served with a token, as
// several people may then share it, and each must give their own.
func DefaultReviewer(served bool) string {
	account, err := user.Current()
	if err != nil || served && os.Getenv(listen.TokenVariable) != "" {
		return ""
	}
	return account.Username
}
