FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt requirements-club.txt requirements-speed.txt ./
RUN pip install --no-cache-dir -r requirements.txt -r requirements-club.txt \
  && pip install --no-cache-dir -r requirements-speed.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 1000 shuffleup \
    && install -d -o shuffleup -m 700 /data

USER shuffleup
ENV SHUFFLEUP_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["shuffleup", "serve", "--no-browser"]
