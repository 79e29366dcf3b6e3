package translatetest

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

func chatError(w http.ResponseWriter, status int, code, message string) {
	reply(w, status, object{"error": object{"message": message, "type": "invalid_request_error", "param": nil, "code": code}})
}

// keyed repeats a wrong key in its answer, as some real servers do.
func (s *Server) keyed(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if given := r.Header.Get("Authorization"); s.Key != "" && given != "Bearer "+s.Key {
			chatError(w, http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+given)
			return
		}
		next(w, r)
	}
}

func (s *Server) listModels(w http.ResponseWriter, _ *http.Request) {
	var models []object
	for _, name := range s.Models {
		models = append(models, object{"id": name, "object": "model"})
	}
	reply(w, http.StatusOK, object{"object": "list", "data": models})
}

var promptTarget = regexp.MustCompile(`into [^.]*\(([\w-]+)\)\.`)

// chat takes a word for a token.
func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Model     string
		Messages  []struct{ Role, Content string }
		MaxTokens int `json:"max_completion_tokens"`
	}
	var target []string
	if json.NewDecoder(r.Body).Decode(&request) == nil && len(request.Messages) == 2 {
		target = promptTarget.FindStringSubmatch(request.Messages[0].Content)
	}
	switch {
	case target == nil:
		chatError(w, http.StatusBadRequest, "invalid_request", "expected instructions that name a language, and a text")
	case !slices.Contains(s.Models, request.Model):
		chatError(w, http.StatusNotFound, "model_not_found", "no model "+request.Model)
	default:
		text, finish := s.translate(request.Messages[1].Content, target[1]), "stop"
		if words := strings.Fields(text); request.MaxTokens > 0 && len(words) > request.MaxTokens {
			text, finish = strings.Join(words[:request.MaxTokens], " "), "length"
		}
		reply(w, http.StatusOK, object{"choices": []object{
			{"index": 0, "message": object{"role": "assistant", "content": text}, "finish_reason": finish},
		}})
	}
}

// easyNMT fails on an unknown key, and calls an unknown direction forbidden, as the real one does.
func (s *Server) easyNMT(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Texts  []string `json:"text"`
		Source string   `json:"source_lang"`
		Target string   `json:"target_lang"`
		Beam   int      `json:"beam_size"`
		Split  bool     `json:"perform_sentence_splitting"`
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if decoder.Decode(&request) != nil {
		http.Error(w, "Internal Server Error", http.StatusInternalServerError)
		return
	}
	if pair := request.Source + "-" + request.Target; s.Pairs != nil && !slices.Contains(s.Pairs, pair) {
		reply(w, http.StatusForbidden, object{"detail": "Error: no model for " + pair})
		return
	}
	translated := make([]string, len(request.Texts))
	for i, text := range request.Texts {
		translated[i] = s.translate(text, request.Target)
	}
	reply(w, http.StatusOK, object{"target_lang": request.Target, "source_lang": request.Source, "translated": translated})
}
