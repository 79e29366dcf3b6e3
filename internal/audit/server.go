// Package audit serves the page on which people review and correct a build.
package audit

import (
	"embed"
	"net/http"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/webapp"
)

//go:embed page
var page embed.FS

// A Server answers the page.
type Server struct {
	Desk *desk.Desk
	// Reviewer is the name that the page offers to a person who has given none. It may be empty.
	Reviewer string
	Sample   desk.Sample
}

// Handler gives the page and its API. Each view adds its own routes.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	s.reviewRoutes(mux)
	s.folderRoutes(mux)
	return webapp.Handler(mux, page)
}
