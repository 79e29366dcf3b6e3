package audit

import (
	"net/http"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/webapp"
)

// reviewRoutes are those of the queue, the rating view and the history.
func (s *Server) reviewRoutes(mux *http.ServeMux) {
	mux.Handle("GET /api/queue", webapp.Answer(filtered(func(r *http.Request, f desk.Filter) (desk.Page, error) {
		return s.Desk.Queue(f, r.FormValue("after"))
	})))
	mux.Handle("POST /api/lines", webapp.Receive(func(r *http.Request, lines []desk.Line) (desk.Page, error) {
		return filtered(func(_ *http.Request, f desk.Filter) (desk.Page, error) { return s.Desk.Lines(f, lines) })(r)
	}))
	mux.Handle("GET /api/groups", webapp.Answer(filtered(func(r *http.Request, f desk.Filter) ([]desk.Group, error) {
		return s.Desk.Groups(f, r.FormValue("group"))
	})))
	mux.Handle("GET /api/item", webapp.Answer(func(r *http.Request) (desk.Item, error) {
		return s.Desk.Item(r.FormValue("lang"), r.FormValue("id"))
	}))
	mux.Handle("GET /api/sitting", webapp.Answer(func(r *http.Request) (desk.Sitting, error) {
		return s.Desk.Sitting(r.FormValue("lang"), r.FormValue("by"), s.Sample)
	}))
	mux.Handle("GET /api/history", webapp.Answer(func(r *http.Request) ([]desk.Act, error) {
		return s.Desk.History(r.FormValue("lang"))
	}))
	mux.Handle("GET /api/gone", webapp.Answer(func(r *http.Request) ([]desk.Act, error) {
		return s.Desk.Gone(r.FormValue("lang"))
	}))
	mux.Handle("POST /api/check", webapp.Receive(func(_ *http.Request, d desk.Decision) ([]string, error) {
		return s.Desk.Check(d.Lang, d.ID, d.Text)
	}))
	mux.Handle("POST /api/decide", webapp.Receive(func(r *http.Request, d desk.Decision) (desk.Saved, error) {
		return s.Desk.Decide(r.Context(), d)
	}))
	mux.Handle("POST /api/reach", webapp.Receive(func(_ *http.Request, term desk.Term) (desk.Reach, error) {
		return s.Desk.Reach(term)
	}))
	mux.Handle("POST /api/spread", webapp.Receive(func(r *http.Request, spread desk.Spread) (desk.Saved, error) {
		return s.Desk.Spread(r.Context(), spread)
	}))
	mux.Handle("POST /api/accept", webapp.Receive(s.acceptAll))
	mux.Handle("POST /api/undo", webapp.Receive(func(r *http.Request, u undo) (desk.Saved, error) {
		return s.Desk.Undo(r.Context(), u.By, u.ID, u.Whole)
	}))
}

type undo struct {
	By, ID string
	Whole  bool
}

type bulk struct {
	By, Build string
	Count     int
}

func (s *Server) acceptAll(r *http.Request, b bulk) (desk.Saved, error) {
	return filtered(func(r *http.Request, f desk.Filter) (desk.Saved, error) {
		return s.Desk.AcceptAll(r.Context(), b.By, f, b.Count, b.Build)
	})(r)
}

func filtered[T any](handle func(*http.Request, desk.Filter) (T, error)) func(*http.Request) (T, error) {
	return func(r *http.Request) (result T, err error) {
		filter, err := desk.ParseFilter(r.URL.Query())
		if err != nil {
			return result, err
		}
		return handle(r, filter)
	}
}
