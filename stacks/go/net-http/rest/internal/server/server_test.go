package server

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestRunFailsOnATakenPort(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	if Run(other.Listener.Addr().String(), http.NotFoundHandler()) == nil {
		t.Error("Run reported no error")
	}
}

func TestAnOpenRequestDoesNotHoldUpShutdown(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopAndHang := func(_ http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
	}
	done := make(chan error)
	go func() { done <- serve(ctx, listener, http.HandlerFunc(stopAndHang)) }()
	go http.Get("http://" + listener.Addr().String())

	select {
	case err := <-done:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(5 * time.Second):
		t.Error("still serving after 5 s")
	}
}
