package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestRouting(t *testing.T) {
	bff := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "BFF got ", r.Header.Get("X-Forwarded-Host"), r.URL.Path)
	}))
	defer bff.Close()
	web := routes(bff.Listener.Addr().String())

	for path, want := range map[string]string{
		"/":                   "<title>Developer Portal",
		"/health":             `"serviceId":"idp-web"`,
		"/api/portal/summary": "BFF got portal.example/api/portal/summary",
		"/auth/me":            "BFF got portal.example/auth/me",
		"/unknown":            "404",
	} {
		response := httptest.NewRecorder()
		web.ServeHTTP(response, httptest.NewRequest("GET", "http://portal.example"+path, nil))
		if got := response.Body.String(); !strings.Contains(got, want) {
			t.Errorf("%s answered %q, want %q in it", path, got, want)
		}
	}
}
