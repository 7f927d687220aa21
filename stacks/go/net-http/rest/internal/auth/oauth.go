package auth

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const maxProviderBytes = 1 << 20

var providerClient = &http.Client{
	Timeout: 4 * time.Second,
	// Following a redirect could send the client secret elsewhere.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// login is what must be remembered between sending a browser to the provider and its return.
type login struct {
	codeVerifier, redirectURL string
}

type user struct {
	Login string `json:"login"`
	Name  string `json:"name,omitempty"`
}

func (s *Settings) authorizationURL(l login, state string) string {
	challenge := sha256.Sum256([]byte(l.codeVerifier))
	target := *s.authURL
	query := target.Query()
	query.Set("response_type", "code")
	query.Set("client_id", s.clientID)
	query.Set("redirect_uri", l.redirectURL)
	query.Set("scope", "read:user")
	query.Set("state", state)
	query.Set("code_challenge", base64.RawURLEncoding.EncodeToString(challenge[:]))
	query.Set("code_challenge_method", "S256")
	target.RawQuery = query.Encode()
	return target.String()
}

// identify trades the code for a token and the token for a user. The token is not kept.
func (s *Settings) identify(ctx context.Context, l login, code string) (user, error) {
	token, err := s.exchange(ctx, l, code)
	if err != nil {
		return user{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.userinfoURL.String(), nil)
	if err != nil {
		return user{}, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	u, err := askProvider[user](request)
	if err == nil && u.Login == "" {
		err = errors.New("the provider gave no login")
	}
	return u, err
}

func (s *Settings) exchange(ctx context.Context, l login, code string) (token string, err error) {
	form := url.Values{
		"grant_type":    {"authorization_code"},
		"code":          {code},
		"code_verifier": {l.codeVerifier},
		"redirect_uri":  {l.redirectURL},
		"client_id":     {s.clientID},
		"client_secret": {s.clientSecret},
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.tokenURL.String(), strings.NewReader(form.Encode()))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	type grant struct {
		Token string `json:"access_token"`
	}
	g, err := askProvider[grant](request)
	// GitHub refuses a code with 200 and no token.
	if err == nil && g.Token == "" {
		err = errors.New("the provider gave no access token")
	}
	return g.Token, err
}

func askProvider[T any](request *http.Request) (answer T, err error) {
	request.Header.Set("Accept", "application/json")
	response, err := providerClient.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer, fmt.Errorf("the provider answered %d", response.StatusCode)
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxProviderBytes)).Decode(&answer)
	return answer, err
}
