// Package webapp is what the audit page and the editor of copies share: the page's shell with its
// scripts and styles, its security policy, and a JSON API. Tokens and foreign origins are package listen's.
package webapp

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed shell
var shell embed.FS

// policy lets the page load nothing but its own files, and parse no string as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Handler adds the shell and an app's own files to the routes of its API. The shell loads
// page/main.js and page/page.css from those files, whose scripts find the shell's in lib/, beside page/.
func Handler(api *http.ServeMux, own fs.FS) http.Handler {
	shared, _ := fs.Sub(shell, "shell") // The name is a valid path.
	api.Handle("GET /", http.FileServerFS(shared))
	api.Handle("GET /page/", http.FileServerFS(own))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "same-origin")
		api.ServeHTTP(w, r)
	})
}
