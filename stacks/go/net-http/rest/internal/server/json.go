package server

import (
	"encoding/json"
	"log/slog"
	"net/http"
)

// The media types of the contract.
const (
	JSON       = "application/json"
	HealthJSON = "application/health+json"
)

// Respond writes body as JSON that no cache may keep.
func Respond(w http.ResponseWriter, code int, mediaType string, body any) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		slog.Warn("response not sent", "error", err)
	}
}
