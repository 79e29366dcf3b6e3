// Command instant is a translation server that answers at once, so that the pipeline can be timed
// apart from any model. It prints its URL, and serves until it is killed.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"strings"
	"unicode"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.HandlerFunc(translate)))
}

// translate speaks EasyNMT. It moves each letter of a word into the target's script, but for names in quotes and codes.
func translate(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Text   []string
		Target string `json:"target_lang"`
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	first := map[string]rune{"ru": 'а', "zh": '一', "ko": '가', "hi": 'क', "ar": 'ا'}[request.Target]
	for i, text := range request.Text {
		words := strings.Split(text, " ")
		quotes := 0
		for n, word := range words {
			kept := quotes%2 == 1 || strings.ContainsAny(word, `"|0123456789`)
			if quotes += strings.Count(word, `"`); kept {
				continue
			}
			words[n] = strings.Map(func(c rune) rune {
				switch lower := unicode.ToLower(c); {
				case lower < 'a' || lower > 'z':
				case first != 0:
					return first + (lower-'a')%20
				case c == 'e':
					return 'é'
				}
				return c
			}, word)
		}
		request.Text[i] = strings.Join(words, " ")
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"translated": request.Text})
}
