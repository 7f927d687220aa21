// Command idp-go-bff is the stack's backend for the frontend: health, status and sign-in.
package main

import (
	"log"
	"net/http"
	"net/url"

	"idp/internal/auth"
	"idp/internal/config"
	"idp/internal/server"
	"idp/internal/status"
)

func main() {
	var env config.Env
	address, webURL, signIn := env.BFFAddress(), env.URL("OUR_IDP_STATUS_WEB_URL", ""), auth.ReadSettings(&env)
	if err := env.Err(); err != nil {
		log.Fatal(err)
	}
	if err := server.Run(address, routes(webURL, signIn)); err != nil {
		log.Fatal(err)
	}
}

func routes(webURL *url.URL, signIn *auth.Settings) http.Handler {
	health := func(judge func([]status.Component) status.Report) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			report := judge(status.Observe(r.Context(), webURL))
			server.Respond(w, report.Code(), server.HealthJSON, report)
		}
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		server.Respond(w, http.StatusOK, server.JSON, map[string]string{"status": "ok", "service": "idp-bff"})
	})
	mux.Handle("GET /health", health(status.Health))
	mux.Handle("GET /readiness", health(status.Readiness))
	mux.HandleFunc("GET /api/portal/summary", func(w http.ResponseWriter, r *http.Request) {
		server.Respond(w, http.StatusOK, server.JSON, status.Summarize(status.Observe(r.Context(), webURL)))
	})
	if signIn != nil {
		auth.Register(mux, signIn, webURL)
	}
	return mux
}
