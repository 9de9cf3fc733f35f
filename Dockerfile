FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/noughts ./cmd/noughts \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/noughts /usr/local/bin/noughts
# A new volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /out/data /data
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
WORKDIR /data
VOLUME /data
# A published port reaches only an address that is not loopback. There, /metrics is off
# until NOUGHTS_METRICS_LISTEN gives it a port of its own. Without a token the chat page
# is on, and any visitor can use it: publish it with -p 127.0.0.1:8080:8080.
ENV NOUGHTS_DATABASE_URL=sqlite:/data/noughts.db \
    NOUGHTS_HTTP_LISTEN=:8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/noughts"]
