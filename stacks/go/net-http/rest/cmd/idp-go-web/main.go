// Command idp-go-web is the stack's front door: a page of links, and a proxy to the BFF.
package main

import (
	"embed"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"idp/internal/config"
	"idp/internal/server"
	"idp/internal/status"
)

const bffTimeout = 15 * time.Second

//go:embed index.html
var pages embed.FS

func main() {
	var env config.Env
	address, bffAddress := env.WebAddress(), env.BFFAddress()
	if err := env.Err(); err != nil {
		log.Fatal(err)
	}
	if err := server.Run(address, routes(bffAddress)); err != nil {
		log.Fatal(err)
	}
}

func routes(bffAddress string) http.Handler {
	bff := &httputil.ReverseProxy{
		Transport: &http.Transport{ResponseHeaderTimeout: bffTimeout},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: bffAddress})
			r.SetXForwarded()
		},
	}

	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.FileServerFS(pages))
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		report := status.Report{Status: "pass", ServiceID: "idp-web", Description: "IDP Web Server"}
		server.Respond(w, report.Code(), server.HealthJSON, report)
	})
	mux.Handle("/api/", bff)
	mux.Handle("/auth/", bff)
	return mux
}
