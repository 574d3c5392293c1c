# Any image with Python 3.11 or later, its venv module, useradd and groupadd.
ARG BASE=python:3.13-slim
FROM $BASE

COPY . /tmp/dealer
RUN python3 -m venv /opt/dealer \
    && /opt/dealer/bin/pip install --no-cache-dir /tmp/dealer \
    && rm -r /tmp/dealer \
    && groupadd --gid 10001 dealer \
    && useradd --uid 10001 --gid dealer --home-dir /data --no-create-home dealer \
    && install -d -o dealer -g dealer -m 700 /data

# Discord resets a token after 1,000 logins in a day. However often it is restarted, this gap allows 864.
ENV PATH=/opt/dealer/bin:$PATH DEALER_DB=/data/dealer.db DEALER_RESTART_GAP=100
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=180s CMD ["dealer", "health"]
ENTRYPOINT ["dealer"]
CMD ["run"]
