name: dealer
services:
  dealer:
    build:
      context: .
      dockerfile: Containerfile
    env_file: .env
    environment:
      # This outranks a path in .env, which would lie outside the volume.
      DEALER_DB: /data/dealer.db
    volumes:
      - data:/data
    # The image spaces its own logins, so restarting without end is safe.
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
volumes:
  data:
