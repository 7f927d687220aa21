package auth

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

// newBFF signs in against a provider that takes the PKCE challenge itself as the only valid code.
func newBFF(t *testing.T, redirectURL *url.URL) http.Handler {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		proof := sha256.Sum256([]byte(r.FormValue("code_verifier")))
		switch {
		case r.FormValue("code") == base64.RawURLEncoding.EncodeToString(proof[:]):
			fmt.Fprint(w, `{"access_token":"token"}`)
		case r.Header.Get("Authorization") == "Bearer token":
			fmt.Fprint(w, `{"login":"mock-user"}`)
		default:
			fmt.Fprint(w, `{"error":"invalid_grant"}`)
		}
	}))
	t.Cleanup(provider.Close)
	at := &url.URL{Scheme: "http", Host: provider.Listener.Addr().String()}
	mux := http.NewServeMux()
	Register(mux, &Settings{authURL: at, tokenURL: at, userinfoURL: at, redirectURL: redirectURL, sessionTTL: time.Hour}, nil)
	return mux
}

func expect(t *testing.T, bff http.Handler, code int, method, target string, cookies ...*http.Cookie) *httptest.ResponseRecorder {
	t.Helper()
	request, response := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for _, cookie := range cookies {
		request.AddCookie(cookie)
	}
	bff.ServeHTTP(response, request)
	if response.Code != code {
		t.Fatalf("%s %s answered %d, want %d", method, target, response.Code, code)
	}
	return response
}

func consent(t *testing.T, bff http.Handler) (callback string, state *http.Cookie) {
	t.Helper()
	response := expect(t, bff, 302, "GET", "/auth/login").Result()
	location, err := response.Location()
	if err != nil {
		t.Fatal(err)
	}
	query := location.Query()
	return "/auth/callback?state=" + query.Get("state") + "&code=" + query.Get("code_challenge"), response.Cookies()[0]
}

func TestASessionLastsFromCallbackToLogout(t *testing.T) {
	bff := newBFF(t, nil)
	callback, state := consent(t, bff)
	session := expect(t, bff, 302, "GET", callback, state).Result().Cookies()[1]
	if session.Name != sessionCookie || !session.HttpOnly || session.SameSite != http.SameSiteLaxMode {
		t.Errorf("got the cookie %s", session)
	}
	expect(t, bff, 405, "GET", "/auth/logout", session)
	if me := expect(t, bff, 200, "GET", "/auth/me", session).Body.String(); !strings.Contains(me, `"login":"mock-user"`) {
		t.Errorf("got the user %s", me)
	}
	expect(t, bff, 204, "POST", "/auth/logout", session)
	expect(t, bff, 401, "GET", "/auth/me", session)
}

func TestAStateWorksOnceAndInOneBrowser(t *testing.T) {
	bff := newBFF(t, nil)
	callback, state := consent(t, bff)
	_, otherBrowser := consent(t, bff)
	expect(t, bff, 400, "GET", "/auth/callback?code=1")
	expect(t, bff, 400, "GET", callback)
	expect(t, bff, 400, "GET", callback, otherBrowser)
	expect(t, bff, 302, "GET", callback, state)
	expect(t, bff, 400, "GET", callback, state)
}

func TestADeniedConsentOrWrongCodeIsRefused(t *testing.T) {
	bff := newBFF(t, nil)
	for suffix, code := range map[string]int{"&error=access_denied": 403, "-wrong": 502} {
		callback, state := consent(t, bff)
		expect(t, bff, code, "GET", callback+suffix, state)
	}
}

func TestALoginThroughTheWebServerMovesToTheCallbacksHost(t *testing.T) {
	bff := newBFF(t, &url.URL{Scheme: "http", Host: "127.0.0.1:8000", Path: "/auth/callback"})
	request, response := httptest.NewRequest("GET", "/auth/login", nil), httptest.NewRecorder()
	request.Header.Set("X-Forwarded-Host", "localhost:3000")
	bff.ServeHTTP(response, request)
	if got := response.Header().Get("Location"); got != "http://127.0.0.1:8000/auth/login" {
		t.Errorf("redirected to %s", got)
	}
}
