package audit

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/audit/offline"
	"xinfotabs/internal/build/republish"
	"xinfotabs/internal/journal"
	"xinfotabs/internal/webapp"
)

// mostFile is the largest reviewed file that the page may send.
const mostFile = 256 << 20

type overview struct {
	desk.Overview
	Reviewer string `json:"reviewer"`
}

// folderRoutes are about the build as a whole.
func (s *Server) folderRoutes(mux *http.ServeMux) {
	mux.Handle("GET /api/overview", webapp.Answer(func(r *http.Request) (overview, error) {
		o, err := s.Desk.Overview(r.URL.Query().Has("full"))
		return overview{o, s.Reviewer}, err
	}))
	mux.Handle("POST /api/rewrite", webapp.Answer(func(r *http.Request) (struct{}, error) {
		// Closing the tab should not leave the job half done.
		return struct{}{}, republish.Run(context.WithoutCancel(r.Context()), s.Desk.Dir(), nil)
	}))
	mux.HandleFunc("GET /api/export/{name}", s.export)
	mux.Handle("POST /api/import", webapp.Answer(s.importFile))
}

func (s *Server) export(w http.ResponseWriter, r *http.Request) {
	var file bytes.Buffer
	units, err := filtered(func(_ *http.Request, f desk.Filter) ([]offline.Unit, error) { return s.Desk.Export(f) })(r)
	if err != nil {
		webapp.Fail(w, err)
	} else if err := offline.Write(&file, r.PathValue("name"), units); err != nil {
		webapp.Fail(w, journal.Refuse("%w", err))
	} else {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = file.WriteTo(w) // The browser has gone.
	}
}

func (s *Server) importFile(r *http.Request) (desk.Imported, error) {
	content, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, mostFile))
	var reviews []offline.Review
	if err == nil {
		reviews, err = offline.Read(r.URL.Query().Get("name"), content)
	}
	if err != nil {
		return desk.Imported{}, journal.Refuse("%w", err)
	}
	return s.Desk.Import(r.Context(), r.URL.Query().Get("by"), reviews)
}
