# Built from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/candor
WORKDIR /source
COPY requirements.txt .
RUN /opt/candor/bin/pip install --no-cache-dir --require-hashes --no-deps -r requirements.txt
COPY . .
RUN /opt/candor/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home candor && install -d -o candor /data /models
COPY --from=build /opt/candor /opt/candor
ENV PATH=/opt/candor/bin:$PATH CANDOR_HOME=/data CANDOR_MODEL_CACHE=/models CANDOR_LOG_FORMAT=json
USER 10001
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["candor"]
CMD ["serve", "--host", "0.0.0.0"]
