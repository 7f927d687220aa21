package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
)

func TestStatusFollowsTheWebServer(t *testing.T) {
	var started atomic.Bool
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !started.Load() || r.URL.Path != "/health" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer web.Close()
	bff := routes(&url.URL{Scheme: "http", Host: web.Listener.Addr().String()}, nil)

	expect := func(want ...string) {
		t.Helper()
		for i, path := range []string{"/health", "/readiness", "/api/portal/summary"} {
			response := httptest.NewRecorder()
			bff.ServeHTTP(response, httptest.NewRequest("GET", path, nil))
			var body struct{ Status string }
			err := json.Unmarshal(response.Body.Bytes(), &body)
			if got := fmt.Sprint(response.Code, " ", body.Status); err != nil || got != want[i] {
				t.Errorf("%s answered %s (%v), want %s", path, got, err, want[i])
			}
		}
	}
	expect("200 warn", "503 fail", "200 degraded")
	started.Store(true)
	expect("200 pass", "200 pass", "200 ok")
	web.Close()
	expect("200 warn", "503 fail", "200 degraded")
}

func TestRouting(t *testing.T) {
	for _, c := range []struct {
		method, path string
		want         int
	}{
		{"GET", "/", 200},
		{"GET", "/readiness", 200},
		{"HEAD", "/health", 200},
		{"DELETE", "/health", 405},
		{"GET", "/unknown", 404},
		{"GET", "/auth/login", 404},
	} {
		response := httptest.NewRecorder()
		routes(nil, nil).ServeHTTP(response, httptest.NewRequest(c.method, c.path, nil))
		if response.Code != c.want {
			t.Errorf("%+v: got %d", c, response.Code)
		}
	}
}
