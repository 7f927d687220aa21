// Package auth signs people in with the OAuth code flow and PKCE, and keeps their sessions in memory.
package auth

import (
	"cmp"
	"crypto/rand"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"idp/internal/server"
)

const (
	sessionCookie = "idp_session"
	stateCookie   = "idp_oauth_state"
	loginTTL      = 10 * time.Minute
	expired       = -time.Second
	maxStored     = 10_000
)

type routes struct {
	*Settings
	webURL   *url.URL
	logins   *store[login]
	sessions *store[user]
}

// Register adds the /auth routes. A sign-in ends at webURL, or at / if that is nil.
func Register(mux *http.ServeMux, settings *Settings, webURL *url.URL) {
	a := routes{settings, webURL, newStore[login](maxStored, loginTTL), newStore[user](maxStored, settings.sessionTTL)}
	mux.HandleFunc("GET /auth/login", a.login)
	mux.HandleFunc("GET /auth/callback", a.callback)
	mux.HandleFunc("GET /auth/me", a.me)
	mux.HandleFunc("POST /auth/logout", a.logout)
}

func (a routes) login(w http.ResponseWriter, r *http.Request) {
	here := &url.URL{Scheme: "http", Host: cmp.Or(webHost(r), r.Host), Path: "/auth/callback"}
	if a.secureCookie {
		here.Scheme = "https"
	}
	callback := cmp.Or(a.redirectURL, here)
	// A cookie set on localhost never reaches a callback on 127.0.0.1, so begin again on the callback's host.
	if webHost(r) != "" && here.Hostname() != callback.Hostname() {
		http.Redirect(w, r, callback.ResolveReference(&url.URL{Path: "login"}).String(), http.StatusFound)
		return
	}

	// One text has 26 characters, and PKCE asks for at least 43.
	l := login{codeVerifier: rand.Text() + rand.Text(), redirectURL: callback.String()}
	state := a.logins.add(l)
	a.setCookie(w, stateCookie, state, loginTTL)
	http.Redirect(w, r, a.authorizationURL(l, state), http.StatusFound)
}

func (a routes) callback(w http.ResponseWriter, r *http.Request) {
	l, found := a.takeLogin(r)
	if !found {
		http.Error(w, "This sign-in has expired or began in another browser", http.StatusBadRequest)
		return
	}
	a.setCookie(w, stateCookie, "", expired)

	query := r.URL.Query()
	if query.Has("error") || query.Get("code") == "" {
		http.Error(w, "Sign-in was cancelled", http.StatusForbidden)
		return
	}
	u, err := a.identify(r.Context(), l, query.Get("code"))
	if err != nil {
		slog.Warn("sign-in failed", "error", err)
		http.Error(w, "The identity provider could not complete the sign-in", http.StatusBadGateway)
		return
	}
	a.sessions.take(cookieValue(r, sessionCookie))
	a.setCookie(w, sessionCookie, a.sessions.add(u), a.sessionTTL)

	home := "/"
	if webHost(r) == "" && a.webURL != nil {
		home = a.webURL.String()
	}
	http.Redirect(w, r, home, http.StatusFound)
}

func (a routes) takeLogin(r *http.Request) (login, bool) {
	state := r.URL.Query().Get("state")
	if state != cookieValue(r, stateCookie) {
		return login{}, false
	}
	return a.logins.take(state)
}

func (a routes) me(w http.ResponseWriter, r *http.Request) {
	u, found := a.sessions.get(cookieValue(r, sessionCookie))
	if !found {
		server.Respond(w, http.StatusUnauthorized, server.JSON, map[string]string{"error": "Not signed in"})
		return
	}
	server.Respond(w, http.StatusOK, server.JSON, u)
}

func (a routes) logout(w http.ResponseWriter, r *http.Request) {
	a.sessions.take(cookieValue(r, sessionCookie))
	a.setCookie(w, sessionCookie, "", expired)
	w.WriteHeader(http.StatusNoContent)
}

func (a routes) setCookie(w http.ResponseWriter, name, value string, ttl time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     "/",
		MaxAge:   int(ttl.Seconds()),
		HttpOnly: true,
		Secure:   a.secureCookie,
		// Not Strict: the browser comes back from the provider's site, and must bring the state cookie.
		SameSite: http.SameSiteLaxMode,
	})
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// webHost is the host in the browser's address bar, when the request came through the web server.
func webHost(r *http.Request) string {
	return r.Header.Get("X-Forwarded-Host")
}
