# For systems on which the grader cannot confine student code itself. See docs/security.md.
FROM python:3.12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml README.md /source/
COPY grader /source/grader
COPY reference /source/reference
COPY assignments /source/assignments
RUN pip install --no-cache-dir /source && rm -rf /source
WORKDIR /class
ENTRYPOINT ["grader"]
